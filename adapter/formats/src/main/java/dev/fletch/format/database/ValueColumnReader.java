package dev.fletch.format.database;

import dev.fletch.column.BytesBuilder;
import dev.fletch.column.Column;
import dev.fletch.column.ColumnBuilder;
import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Reads the types that arrow-jdbc's consumers would change: they cut times to milliseconds, read
 * dates through a calendar, and keep the padding of {@code CHAR}.
 */
final class ValueColumnReader implements ColumnReader {
  private final String table;
  private final RemoteColumn column;
  private final int index;
  private final QueryContext context;
  private final ColumnBuilder builder;

  ValueColumnReader(String table, RemoteColumn column, int index, QueryContext context) {
    this.table = table;
    this.column = column;
    this.index = index;
    this.context = context;
    this.builder = ColumnBuilder.of(column.type(), 0, context.memory());
  }

  @Override
  public void read(ResultSet row) throws SQLException {
    Object value;
    try {
      value = value(row);
    } catch (SQLException e) {
      throw new SQLException(
          "column '" + column.name() + "': " + e.getMessage(), e.getSQLState(), e);
    }
    append(value, row);
  }

  private @Nullable Object value(ResultSet row) throws SQLException {
    return switch (column.type().kind()) {
      case DECIMAL -> rounded(row.getBigDecimal(index));
      case DATE -> row.getObject(index, LocalDate.class);
      case TIME -> row.getObject(index, LocalTime.class);
      case TIMESTAMP -> row.getObject(index, LocalDateTime.class);
      case TIMESTAMP_TZ -> instant(row.getObject(index, OffsetDateTime.class));
      case BINARY -> row.getBytes(index);
      default -> unpadded(row.getString(index));
    };
  }

  private void append(@Nullable Object value, ResultSet row) throws SQLException {
    try {
      builder.append(value);
    } catch (ArgumentException e) {
      throw new FletchException(
          ErrorCode.OUT_OF_RANGE,
          "The value "
              + row.getString(index)
              + " in "
              + place()
              + " does not fit "
              + column.type()
              + "; convert it in a view of that database",
          e);
    }
  }

  @Override
  public long variableBytes() {
    return builder instanceof BytesBuilder bytes ? bytes.dataSize() : 0;
  }

  @Override
  public Column finish() {
    return builder.build();
  }

  @Override
  public void close() {
    builder.close();
  }

  private @Nullable BigDecimal rounded(@Nullable BigDecimal value) {
    int scale = column.type().scale();
    if (value == null || value.scale() <= scale) {
      return value;
    }
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    if (rounded.compareTo(value) != 0) {
      context.warn("Values in " + place() + " were rounded to " + scale + " decimal places");
    }
    return rounded;
  }

  private String place() {
    return "column '" + column.name() + "' of " + table;
  }

  private static @Nullable Instant instant(@Nullable OffsetDateTime moment) {
    return moment == null ? null : moment.toInstant();
  }

  private static @Nullable String unpadded(@Nullable String text) {
    if (text == null) {
      return null;
    }
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }
}
