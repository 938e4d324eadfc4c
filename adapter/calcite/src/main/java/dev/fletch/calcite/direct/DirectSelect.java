package dev.fletch.calcite.direct;

import dev.fletch.calcite.api.Session;
import dev.fletch.calcite.catalog.Tables;
import dev.fletch.calcite.translate.Logic;
import dev.fletch.error.ArgumentException;
import dev.fletch.error.FletchException;
import dev.fletch.execution.Tuning;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Literal;
import dev.fletch.operator.Fusion;
import dev.fletch.operator.Operator;
import dev.fletch.operator.ScanOperator;
import dev.fletch.processor.RenameColumns;
import dev.fletch.processor.SelectColumns;
import dev.fletch.source.ScanRequest;
import dev.fletch.source.Source;
import dev.fletch.store.table.Namespace;
import dev.fletch.store.table.SchemaObject;
import dev.fletch.type.Field;
import dev.fletch.type.TypeKind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code SELECT columns FROM table [WHERE condition] [LIMIT n [OFFSET m]]}, where the condition
 * tests bare columns against values or each other.
 */
public final class DirectSelect {
  /** Far below every limit on a statement, so that none needs checking here. */
  private static final int LONGEST = 4000;

  private final List<Item> items;
  private final List<String> table;
  private final @Nullable Expression where;
  private final long offset;
  private final long limit;
  private final ZoneId zone;

  /** An item of the select list, which is {@code *} if it has no column. */
  record Item(@Nullable String column, @Nullable String alias) {}

  DirectSelect(
      List<Item> items,
      List<String> table,
      @Nullable Expression where,
      long offset,
      long limit,
      ZoneId zone) {
    this.items = items;
    this.table = table;
    this.where = where;
    this.offset = offset;
    this.limit = limit;
    this.zone = zone;
  }

  /** The query with these values for its parameters, or null for any other statement. */
  public static @Nullable DirectSelect parse(String sql, List<Literal> parameters, ZoneId zone) {
    try {
      return sql.length() > LONGEST ? null : new SelectParser(sql, parameters, zone).select();
    } catch (Declined | ArgumentException | FletchException e) {
      return null;
    }
  }

  /** The query's operators, or null if it is left to the planner. */
  public @Nullable Operator build(Tables tables, String currentSchema, Tuning tuning) {
    Source source = find(tables, currentSchema);
    if (source == null) {
      return null;
    }
    // A table that cannot be read fails here, so that it is not read a second time.
    ScanOperator scan = Fusion.scan(source);
    try {
      return build(scan, tuning);
    } catch (Declined | ArgumentException | FletchException e) {
      return null;
    }
  }

  private @Nullable Source find(Tables tables, String currentSchema) {
    int last = table.size() - 1;
    if (last > 2 || (last == 2 && !table.get(0).equalsIgnoreCase(Session.CATALOG))) {
      return null;
    }
    try {
      Namespace schema = tables.schema(last == 0 ? currentSchema : table.get(last - 1));
      return schema.find(table.get(last)).orElse(null) instanceof SchemaObject.Table stored
          ? stored.source()
          : null;
    } catch (ArgumentException | FletchException e) {
      return null;
    }
  }

  private Operator build(ScanOperator scan, Tuning tuning) {
    ConditionBinder binder = new ConditionBinder(scan.schema(), zone);
    Map<String, String> labels = labels(scan.plan().source(), binder);
    Operator rows = scan;
    if (where != null) {
      rows = Fusion.then(rows, Logic.filter(binder.bind(where)), tuning);
    }
    List<String> columns = List.copyOf(labels.keySet());
    if (limit != ScanRequest.NO_LIMIT) {
      List<String> inTableOrder = new ArrayList<>(scan.schema().names());
      inTableOrder.retainAll(labels.keySet());
      rows = Fusion.limit(select(rows, inTableOrder, tuning), offset, limit);
    }
    rows = select(rows, columns, tuning);
    Map<String, String> renamed = new LinkedHashMap<>();
    for (Map.Entry<String, String> label : labels.entrySet()) {
      if (!label.getKey().equals(label.getValue())) {
        renamed.put(label.getKey(), label.getValue());
      }
    }
    return renamed.isEmpty() ? rows : Fusion.then(rows, new RenameColumns(renamed), tuning);
  }

  private static Operator select(Operator rows, List<String> columns, Tuning tuning) {
    return rows.schema().names().equals(columns)
        ? rows
        : Fusion.then(rows, new SelectColumns(columns), tuning);
  }

  /** The label of each column that is selected, in order. */
  private Map<String, String> labels(Source source, ConditionBinder binder) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (Item item : items) {
      if (item.column != null) {
        String column = binder.field(item.column).name();
        Declined.unless(labels.put(column, item.alias == null ? column : item.alias) == null);
        continue;
      }
      Collection<String> hidden = source.hiddenColumns();
      for (Field field : binder.schema().fields()) {
        Declined.unless(
            field.type().kind() != TypeKind.UNSUPPORTED
                && (hidden.contains(field.name())
                    || labels.put(field.name(), field.name()) == null));
      }
    }
    Declined.unless(!labels.isEmpty() && new HashSet<>(labels.values()).size() == labels.size());
    return labels;
  }
}
