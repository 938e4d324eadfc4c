package dev.fletch.filter;

import dev.fletch.column.Bits;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.RawMemory;

/**
 * Range tests by arithmetic on sign bits, so that their time does not depend on how many rows
 * match. With {@code d = value - low}, a value is outside if {@code d} or {@code span - d} is
 * negative. That needs a span below half of all values; a wider range tests its complement.
 */
final class PlainRangeKernels implements RangeKernels {
  @Override
  public long[] ints(Buffer values, int count, int low, int high) {
    boolean narrow = high - low >= 0;
    int from = narrow ? low : high + 1;
    int span = narrow ? high - low : low - high - 2;
    if (span < 0) {
      return Bits.prefix(count, count);
    }
    long[] outside = new long[Bits.words(count)];
    for (int start = 0; start < count; start += Long.SIZE) {
      long address = values.address() + (long) start * Integer.BYTES;
      int rows = Math.min(count - start, Long.SIZE);
      outside[start >>> 6] =
          rows == Long.SIZE
              ? outsideInts(address, Long.SIZE, from, span)
              : outsideInts(address, rows, from, span);
    }
    return narrow ? Bits.not(outside, count) : outside;
  }

  @Override
  public long[] longs(Buffer values, int count, long low, long high) {
    boolean narrow = high - low >= 0;
    long from = narrow ? low : high + 1;
    long span = narrow ? high - low : low - high - 2;
    if (span < 0) {
      return Bits.prefix(count, count);
    }
    long[] outside = new long[Bits.words(count)];
    for (int start = 0; start < count; start += Long.SIZE) {
      long address = values.address() + (long) start * Long.BYTES;
      int rows = Math.min(count - start, Long.SIZE);
      outside[start >>> 6] =
          rows == Long.SIZE
              ? outsideLongs(address, Long.SIZE, from, span)
              : outsideLongs(address, rows, from, span);
    }
    return narrow ? Bits.not(outside, count) : outside;
  }

  // The callers pass a full word's row count as a constant, so that the JIT unrolls these loops.
  private static long outsideInts(long address, int rows, int from, int span) {
    long word = 0;
    for (int i = 0; i < rows; i++) {
      int distance = RawMemory.getInt(address + ((long) i << 2)) - from;
      word = (word << 1) + ((distance | (span - distance)) >>> 31);
    }
    return Long.reverse(word << -rows);
  }

  private static long outsideLongs(long address, int rows, long from, long span) {
    long word = 0;
    for (int i = 0; i < rows; i++) {
      long distance = RawMemory.getLong(address + ((long) i << 3)) - from;
      word = (word << 1) + ((distance | (span - distance)) >>> 63);
    }
    return Long.reverse(word << -rows);
  }
}
