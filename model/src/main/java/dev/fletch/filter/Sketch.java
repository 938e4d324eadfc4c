package dev.fletch.filter;

import dev.fletch.column.Bits;
import dev.fletch.column.FixedColumn;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * A coarse copy of a fixed-width column: each value as one of 32,768 steps between the least and
 * the greatest. It names the rows that may lie in a range from two bytes a row, four rows at a
 * time.
 */
public final class Sketch {
  /** What it takes of the heap for each row. */
  public static final int BYTES_PER_ROW = Short.BYTES;

  private static final int CODE_BITS = 15;
  private static final long LANES = 0x0001000100010001L;
  private static final long GUARDS = LANES << CODE_BITS;

  /**
   * Of each 64 rows, row {@code 16 * lane + i} is in word {@code i}, so hits shift into a bitmap.
   */
  private final long[] codes;

  private final long @Nullable [] nulls;
  private final int rowCount;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private final int shift;

  /** Reads the values twice. If they change meanwhile, the sketch is wrong but safe to use. */
  public Sketch(FixedColumn values) {
    rowCount = values.length();
    nulls =
        values.validity() == null
            ? null
            : Bits.not(Bits.read(values.validity(), rowCount), rowCount);
    codes = new long[16 * Bits.words(rowCount)];
    long[] keys = new long[RawMemory.BLOCK];
    for (int start = 0; start < rowCount; start += keys.length) {
      widen(keys, read(values, start, keys), values, start);
    }
    shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - CODE_BITS);
    for (int start = 0; start < rowCount; start += keys.length) {
      encode(keys, read(values, start, keys), start);
    }
  }

  /** Whether a column of this type can have one. */
  public static boolean suits(DataType type) {
    return switch (type.layout()) {
      case INT32, INT64, FLOAT32, FLOAT64 ->
          type.kind() != TypeKind.NULL && type.kind() != TypeKind.UNSUPPORTED;
      default -> false;
    };
  }

  public int rowCount() {
    return rowCount;
  }

  /** A bitmap with every row whose {@link OrderKeys key} is in a range, and perhaps others. */
  long[] find(long low, long high) {
    long[] words = new long[Bits.words(rowCount)];
    long from = Math.max(low, least);
    long to = Math.min(high, greatest);
    if (from <= to) {
      long above = code(from) * LANES - GUARDS;
      long below = code(to) * LANES + GUARDS;
      for (int i = 0; i < words.length; i++) {
        words[i] = word(codes, 16 * i, above, below);
      }
    }
    return nulls == null
        ? Bits.trim(words, rowCount)
        : Bits.andNot(Bits.trim(words, rowCount), nulls);
  }

  /** A bitmap of the rows that are null. */
  long[] findNulls() {
    return nulls == null ? new long[Bits.words(rowCount)] : nulls.clone();
  }

  /** A lane keeps its guard bit through both subtractions only if its code is in the range. */
  private static long word(long[] codes, int start, long above, long below) {
    long word = 0;
    for (int i = start; i < start + 16; i += 4) {
      word =
          word >>> 4
              | ((codes[i] - above) & (below - codes[i]) & GUARDS) >>> 3
              | ((codes[i + 1] - above) & (below - codes[i + 1]) & GUARDS) >>> 2
              | ((codes[i + 2] - above) & (below - codes[i + 2]) & GUARDS) >>> 1
              | (codes[i + 3] - above) & (below - codes[i + 3]) & GUARDS;
    }
    return word;
  }

  private static int read(FixedColumn values, int start, long[] keys) {
    int count = Math.min(keys.length, values.length() - start);
    OrderKeys.lowWords(values, start, count, keys);
    return count;
  }

  private void widen(long[] keys, int count, FixedColumn values, int start) {
    for (int i = 0; i < count; i++) {
      if ((keys[i] < least || keys[i] > greatest) && !values.isNull(start + i)) {
        least = Math.min(least, keys[i]);
        greatest = Math.max(greatest, keys[i]);
      }
    }
  }

  private void encode(long[] keys, int count, int start) {
    for (int i = 0; i < count; i++) {
      int row = start + i;
      codes[(row >>> 6 << 4) + (row & 15)] |= code(keys[i]) << (row & 48);
    }
  }

  /** The mask keeps what lies under a null within its lane. */
  private long code(long key) {
    return ((key - least) >>> shift) & ((1 << CODE_BITS) - 1);
  }
}
