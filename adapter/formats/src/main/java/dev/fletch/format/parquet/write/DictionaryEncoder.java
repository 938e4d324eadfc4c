package dev.fletch.format.parquet.write;

import dev.fletch.column.BinaryColumn;
import dev.fletch.column.ByteStrings;
import dev.fletch.column.BytesColumn;
import dev.fletch.column.Column;
import dev.fletch.column.DictionaryColumn;
import dev.fletch.column.FixedColumn;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import dev.fletch.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Gives each distinct value of a chunk an id, and keeps the values as a dictionary page does. */
final class DictionaryEncoder {
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final int FIRST_BITS = 6;

  private final ByteOutput entries = new ByteOutput();
  private final IntList ends = new IntList();

  /** Open addressing. A key is a number's own bits, or the hash of bytes; an id of 0 is free. */
  private long[] keys = new long[1 << FIRST_BITS];

  private int[] idsPlusOne = new int[1 << FIRST_BITS];
  private int shift = Long.SIZE - FIRST_BITS;

  /** The dictionary of the latest encoded column, and the ids here of the entries met so far. */
  private @Nullable BytesColumn foreign;

  private int[] translated = new int[0];

  /** Whether values of a type can have a dictionary. */
  static boolean suits(DataType type) {
    return type.layout() != Layout.BIT
        && type.layout() != Layout.INT128
        && type.kind() != TypeKind.MONTHS;
  }

  int size() {
    return ends.size();
  }

  ByteOutput entries() {
    return entries;
  }

  long heldBytes() {
    return entries.array().length + ends.heldBytes() + 12L * keys.length + 4L * translated.length;
  }

  /** Adds the ids of a column that has no nulls. */
  void encode(Column values, IntList ids) {
    int count = values.length();
    int start = ids.extend(count);
    int[] to = ids.array();
    if (values instanceof DictionaryColumn encoded && canTranslate(encoded)) {
      for (int i = 0; i < count; i++) {
        int entry = encoded.id(i);
        if (translated[entry] == 0) {
          translated[entry] = idOf(encoded.address(i), encoded.size(i)) + 1;
        }
        to[start + i] = translated[entry] - 1;
      }
    } else if (values instanceof BinaryColumn bytes) {
      for (int i = 0; i < count; i++) {
        to[start + i] = idOf(bytes.address(i), bytes.size(i));
      }
    } else {
      encodeNumbers((FixedColumn) values, to, start);
    }
  }

  /** The bytes that these ids would take as PLAIN values. */
  long plainSize(IntList ids) {
    long size = 0;
    for (int i = 0; i < ids.size(); i++) {
      size += ends.get(ids.get(i)) - start(ids.get(i));
    }
    return size;
  }

  void decode(IntList ids, ByteOutput plain) {
    for (int i = 0; i < ids.size(); i++) {
      int start = start(ids.get(i));
      plain.copy(entries.array(), start, ends.get(ids.get(i)) - start);
    }
  }

  @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
  private boolean canTranslate(DictionaryColumn column) {
    if (foreign != column.dictionary() && column.dictionary().length() <= 4L * column.length()) {
      foreign = column.dictionary();
      translated = new int[foreign.length()];
    }
    return foreign == column.dictionary();
  }

  private void encodeNumbers(FixedColumn values, int[] to, int start) {
    int width = values.layout().width();
    long address = values.values().address();
    long mask = width == Long.BYTES ? -1 : 0xffffffffL;
    for (int i = 0; i < values.length(); i++) {
      long key = RawMemory.getLong(address + (long) i * width) & mask;
      int slot = slotOf(key);
      while (idsPlusOne[slot] != 0 && keys[slot] != key) {
        slot = (slot + 1) & (keys.length - 1);
      }
      int id = idsPlusOne[slot] - 1;
      if (id < 0) {
        entries.write(key, width);
        id = insert(slot, key);
      }
      to[start + i] = id;
    }
  }

  private int idOf(long address, int size) {
    long key = ByteStrings.hash(address, size);
    int slot = slotOf(key);
    for (; idsPlusOne[slot] != 0; slot = (slot + 1) & (keys.length - 1)) {
      if (keys[slot] == key && holds(idsPlusOne[slot] - 1, address, size)) {
        return idsPlusOne[slot] - 1;
      }
    }
    entries.write(size, Integer.BYTES);
    entries.copy(address, size);
    return insert(slot, key);
  }

  private boolean holds(int id, long address, int size) {
    int start = start(id) + Integer.BYTES;
    long difference = ends.get(id) - start - (long) size;
    for (int done = 0; done < size && difference == 0; done += Long.BYTES) {
      difference =
          RawMemory.getLong(entries.array(), start + done) ^ RawMemory.getLong(address + done);
      difference <<= Byte.SIZE * Math.max(0, done + Long.BYTES - size);
    }
    return difference == 0;
  }

  private int start(int id) {
    return id == 0 ? 0 : ends.get(id - 1);
  }

  private int slotOf(long key) {
    long mixed = key * MIXER;
    return (int) (((mixed ^ (mixed >>> 32)) * MIXER) >>> shift);
  }

  /** Gives an id to the entry that was just written. */
  private int insert(int slot, long key) {
    ends.add(entries.size());
    keys[slot] = key;
    idsPlusOne[slot] = size();
    if (size() > keys.length / 4) {
      grow();
    }
    return size() - 1;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldIds = idsPlusOne;
    keys = new long[2 * oldKeys.length];
    idsPlusOne = new int[keys.length];
    shift--;
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldIds[old] != 0) {
        int slot = slotOf(oldKeys[old]);
        while (idsPlusOne[slot] != 0) {
          slot = (slot + 1) & (keys.length - 1);
        }
        keys[slot] = oldKeys[old];
        idsPlusOne[slot] = oldIds[old];
      }
    }
  }
}
