package dev.fletch.filter;

import dev.fletch.column.FixedColumn;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.Layout;
import dev.fletch.type.ValueOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fixed-width values as 64-bit integers that have the same order. */
final class OrderKeys {
  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final int EXACT_POWERS_OF_TEN = 22;

  private OrderKeys() {}

  /** A key for each row, or null if a 128-bit value needs more than 64. */
  static long @Nullable [] of(FixedColumn column) {
    if (column.layout() == Layout.INT128) {
      long wide = 0;
      for (int row = 0; row < column.length(); row++) {
        wide |= column.getHigh(row) ^ (column.getLow(row) >> 63);
      }
      if (wide != 0) {
        return null;
      }
    }
    return lowWords(column);
  }

  /** A key for each row; of a 128-bit value, its low word. */
  static long[] lowWords(FixedColumn column) {
    long[] keys = new long[column.length()];
    switch (column.layout()) {
      case INT64 -> RawMemory.copy(column.values().address(), keys, keys.length);
      case INT32 -> {
        for (int row = 0; row < keys.length; row++) {
          keys[row] = column.getInt(row);
        }
      }
      case FLOAT64 -> {
        for (int row = 0; row < keys.length; row++) {
          keys[row] = ValueOrder.key(column.getDouble(row));
        }
      }
      case FLOAT32 -> {
        for (int row = 0; row < keys.length; row++) {
          keys[row] = ValueOrder.key(column.getFloat(row));
        }
      }
      case INT128 -> {
        for (int row = 0; row < keys.length; row++) {
          keys[row] = column.getLow(row);
        }
      }
      default -> Arrays.setAll(keys, row -> column.getBoolean(row) ? 1 : 0);
    }
    return keys;
  }

  /** The keys of unscaled numbers as doubles, or null where one division would not round right. */
  static long @Nullable [] asDoubles(long[] unscaled, int scale) {
    double divisor = Math.pow(10, scale);
    for (int row = 0; row < unscaled.length; row++) {
      long value = unscaled[row];
      if (scale > EXACT_POWERS_OF_TEN
          || (scale > 0 && (value > EXACT_IN_DOUBLE || value < -EXACT_IN_DOUBLE))) {
        return null;
      }
      unscaled[row] = ValueOrder.key(value / divisor);
    }
    return unscaled;
  }
}
