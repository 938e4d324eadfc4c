package dev.fletch.interop;

import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;

/** Checks the offsets of text and lists. */
final class Offsets {
  private Offsets() {}

  /** A 32-bit copy of {@code count + 1} offsets that ascends from 0 to {@code size}. */
  static Buffer rebase(Buffer offsets, int width, int count, long start, int size, Memory memory) {
    Buffer rebased = memory.allocate((count + 1L) * Integer.BYTES);
    long previous = 0;
    long signs = 0;
    for (int i = 0; i <= count; i++) {
      long offset = (width == Integer.BYTES ? offsets.getInt(i) : offsets.getLong(i)) - start;
      signs |= offset | (offset - previous);
      previous = offset;
      rebased.setInt(i, (int) offset);
    }
    if (signs < 0 || previous != size) {
      rebased.close();
      throw disordered();
    }
    return rebased;
  }

  static MalformedArrayException disordered() {
    return new MalformedArrayException("the offsets of a column do not ascend");
  }
}
