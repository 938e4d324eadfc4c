package dev.fletch.format.parquet.write;

/** Writes levels and ids as runs of one number and runs of packed numbers. */
final class HybridEncoder {
  private static final int GROUP = 8;

  /** A shorter run saves little, and breaks up the packed ones, which are quicker to read. */
  private static final int LEAST_RUN = 32;

  private HybridEncoder() {}

  /** The bits that numbers up to {@code most} need. */
  static int widthOf(int most) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(most);
  }

  static void write(IntList numbers, int width, ByteOutput out) {
    int[] values = numbers.array();
    int count = numbers.size();
    int packedFrom = 0;
    for (int start = 0; start < count; ) {
      int end = start + 1;
      while (end < count && values[end] == values[start]) {
        end++;
      }
      if (end - start >= LEAST_RUN || end == count) {
        pack(values, packedFrom, start, width, out);
        out.writeVarying((long) (end - start) << 1);
        out.write(values[start], (width + 7) >>> 3);
        packedFrom = end;
        start = end;
      } else {
        // Packed runs hold whole groups, so the next run can start only at the end of one.
        start += (end - start + GROUP - 1) / GROUP * GROUP;
      }
    }
    pack(values, packedFrom, count, width, out);
  }

  private static void pack(int[] values, int from, int to, int width, ByteOutput out) {
    if (from == to) {
      return;
    }
    int groups = (to - from + GROUP - 1) / GROUP;
    out.writeVarying((long) groups << 1 | 1);
    int end = out.size() + groups * width;
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      word |= (long) values[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        out.write(word, Integer.BYTES);
        word >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    for (; out.size() < end; word >>>= Byte.SIZE) {
      out.write(word, 1);
    }
  }
}
