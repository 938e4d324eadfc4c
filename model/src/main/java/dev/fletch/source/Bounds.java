package dev.fletch.source;

import dev.fletch.type.ValueOrder;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column's values in some rows.
 *
 * @param min no value is less, in {@link ValueOrder}; null if unknown. It need not occur
 * @param max no value is greater; null if unknown, as it is where a NaN may hide
 * @param mayHaveNulls false only if no row is null
 * @param mayHaveValues false only if every row is null
 */
public record Bounds(
    @Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues) {
  public static final Bounds UNKNOWN = new Bounds(null, null, true, true);

  /** The bounds of rows that all hold one value, or are all null. */
  public static Bounds of(@Nullable Object value) {
    return new Bounds(value, value, value == null, value != null);
  }

  /** The bounds of both sets of rows together. */
  public Bounds union(Bounds other) {
    boolean nulls = mayHaveNulls || other.mayHaveNulls;
    if (!mayHaveValues || !other.mayHaveValues) {
      Bounds valued = mayHaveValues ? this : other;
      return new Bounds(valued.min, valued.max, nulls, valued.mayHaveValues);
    }
    Object least = ValueOrder.compare(min, other.min) <= 0 ? min : other.min;
    Object greatest = ValueOrder.compare(max, other.max) >= 0 ? max : other.max;
    return new Bounds(min == null || other.min == null ? null : least, greatest, nulls, true);
  }
}
