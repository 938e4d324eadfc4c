package dev.fletch.operator.join;

import dev.fletch.column.Bits;
import dev.fletch.column.Column;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.ValueTest;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.memory.RawMemory;
import dev.fletch.operator.key.Words;
import dev.fletch.type.Layout;

/** A bit for each integer from {@code least} to {@code least + span}, set for the keys. */
record KeyBitmap(Buffer bits, long least, long span) implements ValueTest {
  static KeyBitmap of(FixedColumn keys, Words.Range range, Memory memory) {
    long span = range.greatest() - range.least();
    Buffer bits = memory.allocateZeroed(Layout.BIT.bytesFor((int) span + 1));
    for (int row = 0; row < keys.length(); row++) {
      if (!keys.isNull(row)) {
        long offset = keys.getWidened(row) - range.least();
        bits.setLong((int) (offset >>> 6), bits.getLong((int) (offset >>> 6)) | 1L << offset);
      }
    }
    return new KeyBitmap(bits, range.least(), span);
  }

  /** Whether every integer of the range is a key. */
  boolean isFull() {
    long count = 0;
    for (int word = 0; word <= span >>> 6; word++) {
      count += Long.bitCount(bits.getLong(word));
    }
    return count > span;
  }

  @Override
  public long[] test(Column column) {
    FixedColumn values = (FixedColumn) column;
    long address = bits.address();
    long[] passing = new long[Bits.words(values.length())];
    for (int word = 0; word < passing.length; word++) {
      long found = 0;
      for (int row = word << 6, end = Math.min(values.length(), row + Long.SIZE);
          row < end;
          row++) {
        long offset = values.getWidened(row) - least;
        long inside = ~((offset | (span - offset)) >> (Long.SIZE - 1));
        long set = RawMemory.getLong(address + ((offset & inside) >>> 6 << 3)) >>> offset;
        found |= (set & inside & 1) << row;
      }
      passing[word] = found;
    }
    return passing;
  }
}
