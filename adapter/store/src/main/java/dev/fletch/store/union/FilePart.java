package dev.fletch.store.union;

import dev.fletch.cast.Casts;
import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Literal;
import dev.fletch.operator.ScanPlan;
import dev.fletch.source.Bounds;
import dev.fletch.source.Source;
import dev.fletch.store.table.DataFile;
import dev.fletch.store.table.Names;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file, as its table sees it. */
record FilePart(DataFile file, FileFacts facts) {
  static FletchException changed(DataFile file) {
    return new FletchException(
        ErrorCode.FILE_CHANGED,
        file.name() + " changed while it was being read; run the query again");
  }

  /** What is known of a column of the table without opening the file. */
  Bounds bounds(Field column, Schema table) {
    Optional<String> own = SchemaUnion.nameIn(facts.schema(), column.name(), table);
    if (own.isEmpty()) {
      return Bounds.of(constant(column));
    }
    boolean sameType = facts.schema().field(own.get()).type().equals(column.type());
    return sameType ? facts.certainBounds(own.get()) : Bounds.UNKNOWN;
  }

  /** The file's own source under the table's schema. */
  ScanPlan view(Source opened, Schema table) {
    if (!opened.schema().equals(facts.schema())) {
      throw changed(file);
    }
    Source source = declared(opened, table);
    Schema own = source.schema();
    List<Expression> columns =
        table.fields().stream().map(each -> expression(each, own, table)).toList();
    return ScanPlan.of(source, table, columns);
  }

  /** A text file is parsed straight to the table's types, so that {@code 1.50} stays as typed. */
  private Source declared(Source source, Schema table) {
    Map<String, DataType> types = new HashMap<>();
    for (Field column : table.fields()) {
      SchemaUnion.nameIn(facts.schema(), column.name(), table)
          .filter(own -> needsParsingAs(column.type(), facts.schema().field(own).type()))
          .ifPresent(own -> types.put(own, column.type()));
    }
    return types.isEmpty() ? source : source.withTypes(types).orElse(source);
  }

  /** A nested value is widened where that will do, since a declared struct ignores unseen keys. */
  private static boolean needsParsingAs(DataType wanted, DataType detected) {
    return wanted.isNested() ? !Widening.holds(wanted, detected) : !wanted.equals(detected);
  }

  private Expression expression(Field column, Schema own, Schema table) {
    return SchemaUnion.nameIn(own, column.name(), table)
        .map(name -> Widening.convert(own.field(name), column.type(), file.name()))
        .orElseGet(() -> new Literal(constant(column), column.type()));
  }

  /** The value of a column that the file itself lacks. */
  private @Nullable Object constant(Field column) {
    List<Map.Entry<String, Optional<String>>> keys =
        Names.matching(column.name(), file.partitions().entrySet(), Map.Entry::getKey);
    if (!keys.isEmpty()) {
      return keys.get(0).getValue().map(text -> partitionValue(text, column)).orElse(null);
    }
    boolean fileName =
        column.name().equals(ManyFileSource.FILE) && column.type().equals(DataType.TEXT);
    return fileName ? file.name() : null;
  }

  private @Nullable Object partitionValue(String text, Field column) {
    try {
      return Casts.value(text, DataType.TEXT, column.type());
    } catch (ArgumentException e) {
      throw new FletchException(
          ErrorCode.TYPE_MISMATCH,
          "Column '"
              + column.name()
              + "' is "
              + column.type()
              + ", but the path "
              + file.name()
              + " gives it the value '"
              + text
              + "'",
          e);
    }
  }
}
