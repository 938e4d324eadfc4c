package dev.fletch.store.union;

import dev.fletch.cast.Casts;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Literal;
import dev.fletch.operator.ScanPlan;
import dev.fletch.source.Bounds;
import dev.fletch.source.Source;
import dev.fletch.store.table.DataFile;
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
  Bounds bounds(Field column) {
    Optional<String> own = SchemaUnion.nameIn(facts.schema(), column.name());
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
    List<Expression> columns = table.fields().stream().map(each -> expression(each, own)).toList();
    return ScanPlan.of(source, table, columns);
  }

  /** A text file is parsed straight to the table's types, so that {@code 1.50} stays as typed. */
  private Source declared(Source source, Schema table) {
    Map<String, DataType> types = new HashMap<>();
    for (Field column : table.fields()) {
      SchemaUnion.nameIn(facts.schema(), column.name())
          .filter(own -> !column.type().isNested())
          .filter(own -> !facts.schema().field(own).type().equals(column.type()))
          .ifPresent(own -> types.put(own, column.type()));
    }
    return types.isEmpty() ? source : source.withTypes(types).orElse(source);
  }

  private Expression expression(Field column, Schema own) {
    return SchemaUnion.nameIn(own, column.name())
        .map(name -> Widening.convert(own.field(name), column.type(), file.name()))
        .orElseGet(() -> new Literal(constant(column), column.type()));
  }

  /** The value of a column that the file itself lacks. */
  private @Nullable Object constant(Field column) {
    Optional<String> partition = file.partitions().get(column.name());
    if (partition != null) {
      return partition.map(text -> Casts.value(text, DataType.TEXT, column.type())).orElse(null);
    }
    boolean fileName =
        column.name().equals(ManyFileSource.FILE) && column.type().equals(DataType.TEXT);
    return fileName ? file.name() : null;
  }
}
