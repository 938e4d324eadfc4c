package dev.fletch.function.number;

import dev.fletch.batch.Batch;
import dev.fletch.column.Bits;
import dev.fletch.column.Column;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.compute.Computation;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Term} over a batch, in runs of rows short enough to stay in the first cache. */
final class Registers implements AutoCloseable {
  private static final int RUN = 512;

  private final Batch input;
  private final Rows rows;
  private final List<long[]> registers = new ArrayList<>();

  /** The leaves' columns, in the order in which every run asks for them. */
  private final List<FixedColumn> leaves = new ArrayList<>();

  private int nextLeaf;
  private int start;
  private int size;

  Registers(Batch input, Rows rows) {
    this.input = input;
    this.rows = rows;
  }

  /** The term's values, or null if some might have overflowed. */
  @Nullable Column evaluate(Term term, DataType type) {
    int count = rows.size();
    try (Buffer values = input.memory().allocate(type.layout().bytesFor(count))) {
      for (start = 0; start < count; start += RUN) {
        size = Math.min(RUN, count - start);
        nextLeaf = 0;
        if (Double.isNaN(term.run(this, 0))) {
          return null;
        }
        store(get(0), type.layout(), values.address() + type.layout().bytesFor(start));
      }
      return new FixedColumn(type, count, validity(), values.retain());
    }
  }

  long[] get(int slot) {
    while (registers.size() <= slot) {
      registers.add(new long[Math.min(RUN, rows.size())]);
    }
    return registers.get(slot);
  }

  /** Loads the current run of the next leaf, and returns a bound on its size, or NaN. */
  double load(Computation leaf, int slot) {
    if (nextLeaf == leaves.size()) {
      leaves.add((FixedColumn) leaf.compute(input, rows));
    }
    FixedColumn column = leaves.get(nextLeaf++);
    long address = column.values().address() + column.layout().bytesFor(start);
    long[] values = get(slot);
    if (column.layout() == Layout.INT64) {
      RawMemory.copy(address, values, size);
    } else if (column.layout() == Layout.INT32) {
      widen(address, values, size);
    } else if (!narrow(address, values, size)) {
      return Double.NaN;
    }
    return bound(values, size);
  }

  @Override
  public void close() {
    leaves.forEach(Column::close);
  }

  private static void widen(long address, long[] values, int size) {
    for (int i = 0; i < size; i++) {
      values[i] = RawMemory.getInt(address + 4L * i);
    }
  }

  private static boolean narrow(long address, long[] values, int size) {
    long excess = 0;
    for (int i = 0; i < size; i++) {
      values[i] = RawMemory.getLong(address + 16L * i);
      excess |= RawMemory.getLong(address + 16L * i + 8) ^ (values[i] >> 63);
    }
    return excess == 0;
  }

  private static double bound(long[] values, int size) {
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits |= values[i];
    }
    if (bits < 0) {
      bits = 0;
      for (int i = 0; i < size; i++) {
        bits |= values[i] ^ (values[i] >> 63);
      }
    }
    return bits + 1.0;
  }

  private void store(long[] values, Layout layout, long address) {
    int count = size;
    if (layout == Layout.INT64) {
      for (int i = 0; i < count; i++) {
        RawMemory.putLong(address + 8L * i, values[i]);
      }
    } else if (layout == Layout.INT32) {
      for (int i = 0; i < count; i++) {
        RawMemory.putInt(address + 4L * i, (int) values[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        long value = values[i];
        RawMemory.putLong(address + 16L * i, value);
        RawMemory.putLong(address + 16L * i + 8, value >> 63);
      }
    }
  }

  private @Nullable Buffer validity() {
    long[] valid = null;
    for (FixedColumn leaf : leaves) {
      if (leaf.validity() != null) {
        long[] own = Bits.read(leaf.validity(), rows.size());
        valid = valid == null ? own : Bits.and(valid, own);
      }
    }
    return valid == null ? null : Bits.write(valid, input.memory());
  }
}
