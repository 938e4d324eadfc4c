package dev.fletch.spark.plan;

import dev.fletch.source.Bounds;
import dev.fletch.spark.read.FileShare;
import dev.fletch.spark.read.Question;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.colstats.ColumnStatistics;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What Spark's planner may assume of a scan, such as to choose the side of a join to broadcast. */
record Estimates(Question question, Shares shares, StructType table) implements Statistics {
  /** What Spark itself adds to each row. */
  private static final int ROW_OVERHEAD = 8;

  private record OfColumn(OptionalLong distinctCount, Optional<Object> min, Optional<Object> max)
      implements ColumnStatistics {}

  @Override
  public OptionalLong numRows() {
    return OptionalLong.of(shares.rows());
  }

  /** Spark's widths take all text to be short, so the columns' part of the files is a floor. */
  @Override
  public OptionalLong sizeInBytes() {
    int width = question.output().defaultSize();
    double part = (double) width / Math.max(1, table.defaultSize());
    long stored = (long) (part * shares.wanted().stream().mapToLong(FileShare::bytes).sum());
    return OptionalLong.of(Math.max(stored, shares.rows() * (ROW_OVERHEAD + width)));
  }

  @Override
  public Map<NamedReference, ColumnStatistics> columnStats() {
    Map<NamedReference, ColumnStatistics> columns = new HashMap<>();
    for (Field field : question.used()) {
      Long distinct = shares.statistics().distinctCounts().get(field.name());
      Bounds bounds = shares.statistics().bounds().getOrDefault(field.name(), Bounds.UNKNOWN);
      Optional<Object> min = held(bounds.min(), field.type());
      Optional<Object> max = held(bounds.max(), field.type());
      if (distinct != null || (min.isPresent() && max.isPresent())) {
        columns.put(
            Expressions.column("`" + field.name().replace("`", "``") + "`"),
            new OfColumn(
                distinct == null ? OptionalLong.empty() : OptionalLong.of(distinct), min, max));
      }
    }
    return columns;
  }

  /** A bound as Spark holds it, for the usual types of keys and ranges. */
  private static Optional<Object> held(@Nullable Object bound, DataType type) {
    if (bound == null) {
      return Optional.empty();
    }
    return switch (type.kind()) {
      case INTEGER, DATE -> Optional.of((int) Values.toLong(type, bound));
      case BIGINT -> Optional.of(Values.toLong(type, bound));
      case DECIMAL -> Optional.of(Decimal.apply((BigDecimal) bound));
      default -> Optional.empty();
    };
  }
}
