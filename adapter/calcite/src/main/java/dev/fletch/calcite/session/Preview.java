package dev.fletch.calcite.session;

import dev.fletch.calcite.api.Session;
import dev.fletch.calcite.catalog.Tables;
import dev.fletch.calcite.parser.Keywords;
import dev.fletch.operator.Fusion;
import dev.fletch.operator.Operator;
import dev.fletch.operator.ScanOperator;
import dev.fletch.operator.ScanPlan;
import dev.fletch.source.ScanRequest;
import dev.fletch.source.Source;
import dev.fletch.store.table.SchemaObject;
import dev.fletch.type.Field;
import dev.fletch.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a tool sends when a table is opened: {@code SELECT * FROM name [LIMIT n]}, or the same with
 * {@code t.*} and the alias {@code t}. It is often the first query in a JVM, where setting up
 * Calcite's parser takes longer than all else, so it is read without. Any doubt is left to that.
 */
record Preview(List<String> name, long limit) {
  private static final Pattern FORM =
      Pattern.compile(
          ("~*select~+(?:(?<star>@)\\.)?\\*~+from~+(?<table>@(?:\\.@){0,2})"
                  + "(?:~+(?:as~+)?(?<alias>@))?(?:~+limit~+(?<limit>[1-9]\\d{0,17}))?~*+;?~*")
              .replace("~", "[ \n]")
              .replace("@", "(?:[a-z]\\w{0,127}|\"[^\".\r\n]{1,128}\")"),
          Pattern.CASE_INSENSITIVE);

  /** The preview that a statement asks for, or null if it is any other statement. */
  static @Nullable Preview of(String sql) {
    Matcher match = FORM.matcher(sql);
    if (!match.matches()) {
      return null;
    }
    String alias = match.group("alias");
    String star = match.group("star");
    if (alias == null ? star != null : !alias.equals(star) || isReserved(alias)) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (String name : match.group("table").split("\\.", -1)) {
      if (isReserved(name)) {
        return null;
      }
      names.add(name.replace("\"", ""));
    }
    String limit = match.group("limit");
    return new Preview(names, limit == null ? ScanRequest.NO_LIMIT : Long.parseLong(limit));
  }

  /** The query's operators, or null unless it names a table that can be shown whole. */
  @Nullable Operator build(Tables tables, String currentSchema) {
    if (!(find(tables, currentSchema) instanceof SchemaObject.Table stored)) {
      return null;
    }
    Source source = stored.source();
    List<String> columns = new ArrayList<>();
    for (Field field : source.schema().fields()) {
      if (field.type().kind() == TypeKind.UNSUPPORTED) {
        return null;
      } else if (!source.hiddenColumns().contains(field.name())) {
        columns.add(field.name());
      }
    }
    if (columns.isEmpty()) {
      return null;
    }
    Operator scan = new ScanOperator(ScanPlan.of(source, columns));
    return limit == ScanRequest.NO_LIMIT ? scan : Fusion.limit(scan, 0, limit);
  }

  private static boolean isReserved(String name) {
    return Keywords.reserved().contains(name.toUpperCase(Locale.ROOT));
  }

  private @Nullable SchemaObject find(Tables tables, String currentSchema) {
    int last = name.size() - 1;
    String schema = last == 0 ? currentSchema : name.get(last - 1);
    boolean known =
        (last < 2 || name.get(0).equalsIgnoreCase(Session.CATALOG))
            && tables.schemaNames().stream().anyMatch(schema::equalsIgnoreCase);
    return known ? tables.schema(schema).find(name.get(last)).orElse(null) : null;
  }
}
