package dev.fletch.filter;

import dev.fletch.column.BinaryColumn;
import dev.fletch.column.Bits;
import dev.fletch.column.ByteStrings;
import dev.fletch.column.Column;
import dev.fletch.column.FixedColumn;
import dev.fletch.memory.Buffer;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import dev.fletch.type.ValueOrder;
import java.math.BigInteger;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Compares two columns for "equal" or for "less"; the other relations follow from those. */
final class PairKernels {
  private static final long SECONDS_PER_DAY = 86_400;

  private PairKernels() {}

  static long[] compare(Column left, Column right, boolean equal) {
    int count = left.length();
    if (left instanceof FixedColumn a && right instanceof FixedColumn b) {
      if (a.layout() == Layout.INT32 && b.layout() == Layout.INT32) {
        return compareInts(a.values(), b.values(), count, equal);
      }
      long[] leftKeys = commonKeys(a, b.type());
      long[] rightKeys = leftKeys == null ? null : commonKeys(b, a.type());
      if (leftKeys != null && rightKeys != null) {
        return compareKeys(leftKeys, rightKeys, equal);
      }
    }
    IntPredicate holds = order -> equal ? order == 0 : order < 0;
    if (left instanceof BinaryColumn a && right instanceof BinaryColumn b) {
      return ValueTests.rowByRow(
          count,
          row ->
              holds.test(
                  ByteStrings.compare(a.address(row), a.size(row), b.address(row), b.size(row))));
    }
    return ValueTests.rowByRow(
        count, row -> holds.test(ValueOrder.compare(left.get(row), right.get(row))));
  }

  private static long[] compareInts(Buffer left, Buffer right, int count, boolean equal) {
    long[] words = new long[Bits.words(count)];
    long keep = equal ? 0xFFFFFFFFL : -1L;
    long less = equal ? 1 : 0;
    for (int start = 0; start < count; start += Long.SIZE) {
      int end = Math.min(count, start + Long.SIZE);
      long word = 0;
      for (int row = start; row < end; row++) {
        // The difference is negative for "less"; as unsigned, one below it is for "equal".
        long difference = (long) left.getInt(row) - right.getInt(row);
        word = (word >>> 1) | (((difference & keep) - less) & Long.MIN_VALUE);
      }
      words[start >>> 6] = word >>> (start - end);
    }
    return words;
  }

  private static long[] compareKeys(long[] left, long[] right, boolean equal) {
    long[] words = new long[Bits.words(left.length)];
    for (int row = 0; row < left.length; row++) {
      long difference = left[row] - right[row];
      long sign =
          equal
              ? ~(difference | -difference)
              : difference ^ ((left[row] ^ right[row]) & (difference ^ left[row]));
      words[row >>> 6] |= (sign >>> 63) << row;
    }
    return words;
  }

  /** Keys in a unit that the other type shares, or null if 64 bits cannot hold them. */
  private static long @Nullable [] commonKeys(FixedColumn column, DataType other) {
    DataType type = column.type();
    long[] keys = OrderKeys.of(column);
    if (keys == null || type.isFloating()) {
      return keys;
    }
    if (other.isFloating()) {
      return OrderKeys.asDoubles(keys, type.scale());
    }
    BigInteger factor = units(other).divide(units(type)).max(BigInteger.ONE);
    if (factor.bitLength() >= Long.SIZE) {
      return null;
    }
    return factor.equals(BigInteger.ONE) ? keys : scaled(keys, factor.longValue());
  }

  private static long @Nullable [] scaled(long[] keys, long factor) {
    long overflow = 0;
    for (int row = 0; row < keys.length; row++) {
      long high = Math.multiplyHigh(keys[row], factor);
      keys[row] *= factor;
      overflow |= high ^ (keys[row] >> 63);
    }
    return overflow == 0 ? keys : null;
  }

  /** How many steps of a type make one whole number, or one day. */
  private static BigInteger units(DataType type) {
    return switch (type.kind()) {
      case TIMESTAMP, TIMESTAMP_TZ, DURATION ->
          BigInteger.valueOf(SECONDS_PER_DAY * type.unitsPerSecond());
      default -> BigInteger.TEN.pow(type.scale());
    };
  }
}
