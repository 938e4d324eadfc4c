package dev.fletch.operator.hash;

import dev.fletch.column.ByteStrings;
import dev.fletch.execution.QueryContext;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.RawMemory;

/**
 * Numbers distinct runs of bytes from 0. A run of up to seven bytes is its own key in the table.
 */
final class BytesTable implements AutoCloseable {
  private static final int FIRST_ROOM = 256;

  private final QueryContext context;
  private final long keptBits;
  private Slots slots;
  private Buffer offsets;
  private Buffer data;
  private int size;

  BytesTable(QueryContext context) {
    this.context = context;
    this.keptBits = Slots.keptBits(context);
    this.slots = new Slots(FIRST_ROOM, context);
    this.offsets = context.memory().allocateZeroed(FIRST_ROOM);
    this.data = context.memory().allocate(FIRST_ROOM);
  }

  /** The id of some bytes. If they are new, they get one when {@code adding}, and else give -1. */
  int idOf(long address, int length, boolean adding) {
    if (length >= Long.BYTES) {
      return idOfLong(address, length, adding);
    }
    long word = ByteStrings.head(address, length) | (long) length << (Long.SIZE - Byte.SIZE);
    long slot = slots.seek(word);
    int id = Slots.id(slot);
    return id != Slots.EMPTY || !adding ? id : add(slot, word, address, length);
  }

  long address(int id) {
    return data.address() + offsets.getLong(id);
  }

  int length(int id) {
    return (int) (offsets.getLong(id + 1) - offsets.getLong(id));
  }

  long byteSize() {
    return slots.byteSize() + offsets.size() + data.size();
  }

  @Override
  public void close() {
    slots.close();
    offsets.close();
    data.close();
  }

  private int idOfLong(long address, int length, boolean adding) {
    // The sign bit tells a hash from a short run.
    long word = (ByteStrings.hash(address, length) & keptBits) | Long.MIN_VALUE;
    long slot = slots.first(word);
    for (; Slots.id(slot) != Slots.EMPTY; slot = slots.next(slot)) {
      int id = Slots.id(slot);
      if (Slots.word(slot) == word
          && length(id) == length
          && ByteStrings.equal(address(id), address, length)) {
        return id;
      }
    }
    return adding ? add(slot, word, address, length) : Slots.EMPTY;
  }

  private int add(long slot, long word, long address, int length) {
    long used = offsets.getLong(size);
    if (used + length > data.size()) {
      data = context.memory().grow(data, Math.max(2 * data.size(), used + length));
    }
    if ((size + 2L) * Long.BYTES > offsets.size()) {
      offsets = context.memory().grow(offsets, 2 * offsets.size());
    }
    RawMemory.append(address, data.address() + used, length);
    Slots.set(slot, word, size);
    offsets.setLong(++size, used + length);
    if (!slots.holds(size)) {
      slots = slots.grow(size, context);
    }
    return size - 1;
  }
}
