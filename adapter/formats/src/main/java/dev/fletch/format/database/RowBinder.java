package dev.fletch.format.database;

import dev.fletch.batch.Batch;
import dev.fletch.cast.TextForm;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.interop.ArrowVectors;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.TypeKind;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import org.apache.arrow.adapter.jdbc.binder.ColumnBinder;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/**
 * Binds the rows of one batch to a statement's parameters. arrow-jdbc binds numbers and booleans;
 * times go as {@code java.time} values, which need no calendar and keep their fractions.
 */
final class RowBinder implements AutoCloseable {
  private final Batch batch;
  private final Dialect dialect;
  private final BufferAllocator allocator = new RootAllocator();
  private final VectorSchemaRoot vectors;
  private final @Nullable ColumnBinder[] binders;

  RowBinder(Batch batch, Dialect dialect) {
    this.batch = batch;
    this.dialect = dialect;
    this.vectors = ArrowVectors.toVectors(batch, allocator);
    this.binders = new ColumnBinder[batch.schema().size()];
    for (int i = 0; i < binders.length; i++) {
      DataType type = batch.column(i).type();
      if (type.isNumeric() || type.kind() == TypeKind.BOOLEAN) {
        binders[i] = ColumnBinder.forVector(vectors.getVector(i));
      }
    }
  }

  void bind(PreparedStatement statement, int row) throws SQLException {
    for (int i = 0; i < binders.length; i++) {
      ColumnBinder binder = binders[i];
      if (binder != null) {
        binder.bind(statement, i + 1, row);
      } else {
        bindValue(statement, i + 1, batch.schema().field(i), batch.column(i).get(row));
      }
    }
  }

  private void bindValue(
      PreparedStatement statement, int index, Field field, @Nullable Object value)
      throws SQLException {
    int type =
        switch (field.type().kind()) {
          case BINARY -> Types.VARBINARY;
          case DATE -> Types.DATE;
          case TIME -> Types.TIME;
          case TIMESTAMP -> Types.TIMESTAMP;
          case TIMESTAMP_TZ -> Types.TIMESTAMP_WITH_TIMEZONE;
          // PostgreSQL reads untyped text as the column's type, such as uuid, jsonb or an enum.
          default -> dialect.isPostgres() ? Types.OTHER : Types.VARCHAR;
        };
    if (value == null) {
      statement.setNull(index, type);
    } else if (type == Types.OTHER || type == Types.VARCHAR) {
      statement.setObject(index, TextForm.of(value), type);
    } else if (dialect.keepsFraction(value)) {
      statement.setObject(
          index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
    } else {
      throw new FletchException(
          ErrorCode.OUT_OF_RANGE,
          "The value "
              + value
              + " in column '"
              + field.name()
              + "' has nanoseconds, which the database would round; cast the column first");
    }
  }

  @Override
  public void close() {
    try (allocator) {
      vectors.close();
    }
  }
}
