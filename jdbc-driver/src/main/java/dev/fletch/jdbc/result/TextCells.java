package dev.fletch.jdbc.result;

import dev.fletch.column.BytesColumn;
import dev.fletch.column.Column;
import dev.fletch.column.DictionaryColumn;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.DataType;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Text. Plain values are decoded when asked for, and a dictionary's entries once each. */
final class TextCells extends Cells {
  /** Larger dictionaries repeat too little to be worth remembering. */
  private static final int MOST_ENTRIES = 1 << 14;

  private static final int LONGEST_REMEMBERED = 256;

  private int[] offsets = {};
  private byte[] bytes = {};
  private boolean decoded;
  private String[] strings = {};
  private @Nullable BytesColumn dictionary;
  private @Nullable String[] entries = {};

  TextCells() {
    super(DataType.TEXT);
  }

  @Override
  void loadValues(Column column, int from, int count) {
    offsets = offsets.length <= count ? new int[count + 1] : offsets;
    if (column instanceof DictionaryColumn encoded) {
      decode(encoded, from, count);
    } else {
      BytesColumn plain = (BytesColumn) column;
      RawMemory.copy(plain.offsets().address() + (long) from * Integer.BYTES, offsets, count + 1);
      int size = offsets[count] - offsets[0];
      bytes = bytes.length < size ? new byte[Math.max(size, size + size / 8)] : bytes;
      RawMemory.copy(plain.address(from), bytes, 0, size);
      decoded = false;
    }
  }

  @Override
  String get(int row) {
    if (decoded) {
      return strings[row];
    }
    int start = offsets[row];
    return new String(bytes, start - offsets[0], offsets[row + 1] - start, StandardCharsets.UTF_8);
  }

  private void decode(DictionaryColumn column, int from, int count) {
    BytesColumn values = column.dictionary();
    if (values != dictionary) {
      dictionary = values;
      entries = new String[Math.min(values.length(), MOST_ENTRIES)];
    }
    strings = strings.length < count ? new String[count] : strings;
    for (int i = 0; i < count; i++) {
      int id = column.id(from + i);
      String entry = id < entries.length ? entries[id] : null;
      if (entry == null) {
        entry = values.getString(id);
        if (id < entries.length && entry.length() <= LONGEST_REMEMBERED) {
          entries[id] = entry;
        }
      }
      strings[i] = entry;
    }
    decoded = true;
  }
}
