package dev.fletch.operator.hash;

import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.memory.RawMemory;

/** Finds the id of a key from one word that stands for it: the packed key, or its hash. */
sealed interface KeyIndex extends AutoCloseable {
  /** Sets the id of each key in a batch, and adds the new ones to the store. */
  void insert(KeyBatch batch, KeyStore store);

  /** Sets the id of each key in a batch, or -1. It changes nothing here. */
  void find(KeyBatch batch, KeyStore store);

  /** Enters a key that is known to be absent. */
  void add(long code, int id);

  boolean holds(long keys);

  long byteSize();

  @Override
  void close();

  /** An array with a place for every packed key, after one for {@link Packing#OUTSIDE}. */
  record Direct(Buffer places) implements KeyIndex {
    Direct(int bits, Memory memory) {
      this(memory.allocate(((1L << bits) + 1) * Integer.BYTES).fill(Slots.EMPTY));
    }

    @Override
    public void insert(KeyBatch batch, KeyStore store) {
      long origin = places.address() + Integer.BYTES;
      long[] codes = batch.codes;
      int[] ids = batch.ids;
      int[] fresh = batch.fresh;
      int first = store.size();
      int added = 0;
      for (int i = 0, count = batch.count; i < count; i++) {
        long place = origin + (codes[i] << 2);
        int id = RawMemory.getInt(place);
        if (id == Slots.EMPTY) {
          id = first + added;
          fresh[added++] = i;
          RawMemory.putInt(place, id);
        }
        ids[i] = id;
      }
      store.append(batch.words, fresh, added);
    }

    @Override
    public void find(KeyBatch batch, KeyStore store) {
      long origin = places.address() + Integer.BYTES;
      long[] codes = batch.codes;
      int[] ids = batch.ids;
      for (int i = 0, count = batch.count; i < count; i++) {
        ids[i] = RawMemory.getInt(origin + (codes[i] << 2));
      }
    }

    @Override
    public void add(long code, int id) {
      places.setInt((int) code + 1, id);
    }

    @Override
    public boolean holds(long keys) {
      return true;
    }

    @Override
    public long byteSize() {
      return places.size();
    }

    @Override
    public void close() {
      places.close();
    }
  }

  /** A hash table of packed keys if {@code exact}, and else of hashes that the store confirms. */
  record Hashed(Slots slots, boolean exact) implements KeyIndex {
    @Override
    public void insert(KeyBatch batch, KeyStore store) {
      long[] codes = batch.codes;
      int[] ids = batch.ids;
      int next = store.size();
      int added = 0;
      for (int i = 0, count = batch.count; i < count; i++) {
        long slot = exact ? slots.seek(codes[i]) : seek(batch, i, store);
        if (Slots.id(slot) == Slots.EMPTY) {
          Slots.set(slot, codes[i], next++);
          if (exact) {
            batch.fresh[added++] = i;
          } else {
            store.append(batch.words, i);
          }
        }
        ids[i] = Slots.id(slot);
      }
      store.append(batch.words, batch.fresh, added);
    }

    @Override
    public void find(KeyBatch batch, KeyStore store) {
      long[] codes = batch.codes;
      int[] ids = batch.ids;
      for (int i = 0, count = batch.count; i < count; i++) {
        ids[i] = Slots.id(exact ? slots.seek(codes[i]) : seek(batch, i, store));
      }
    }

    @Override
    public void add(long code, int id) {
      slots.add(code, id);
    }

    @Override
    public boolean holds(long keys) {
      return slots.holds(keys);
    }

    @Override
    public long byteSize() {
      return slots.byteSize();
    }

    @Override
    public void close() {
      slots.close();
    }

    private long seek(KeyBatch batch, int row, KeyStore store) {
      long hash = batch.codes[row];
      long slot = slots.first(hash);
      while (Slots.id(slot) != Slots.EMPTY
          && !(Slots.word(slot) == hash && store.equals(Slots.id(slot), batch.words, row))) {
        slot = slots.next(slot);
      }
      return slot;
    }
  }
}
