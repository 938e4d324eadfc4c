package dev.fletch.format.arrow;

import dev.fletch.column.FixedColumn;
import dev.fletch.memory.RawMemory;
import dev.fletch.source.Bounds;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import dev.fletch.type.TypeKind;
import dev.fletch.type.Values;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The bounds that scans have seen in the chunks of one file, since Arrow stores none. */
final class BoundsMemo {
  private final Map<List<Long>, Bounds> known = new ConcurrentHashMap<>();

  Bounds get(long firstRow, int rowCount, int column) {
    return known.getOrDefault(key(firstRow, rowCount, column), Bounds.UNKNOWN);
  }

  /** An observer for a column whose bounds are not known and are cheap to find; else null. */
  @Nullable Observer observe(long firstRow, int rowCount, int column, DataType type) {
    List<Long> key = key(firstRow, rowCount, column);
    boolean integers = type.layout() == Layout.INT32 || type.layout() == Layout.INT64;
    return integers && type.kind() != TypeKind.NULL && !known.containsKey(key)
        ? new Observer(key, rowCount, type)
        : null;
  }

  private static List<Long> key(long firstRow, int rowCount, int column) {
    return List.of(firstRow, (long) rowCount, (long) column);
  }

  /** Watches one column of one chunk go by. */
  final class Observer {
    private final List<Long> key;
    private final DataType type;
    private int unseen;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private boolean nulls;

    private Observer(List<Long> key, int rowCount, DataType type) {
      this.key = key;
      this.unseen = rowCount;
      this.type = type;
    }

    void see(FixedColumn values) {
      long[] longs = new long[RawMemory.BLOCK];
      int[] ints = new int[RawMemory.BLOCK];
      for (int start = 0; start < values.length(); start += longs.length) {
        int rows = Math.min(longs.length, values.length() - start);
        long address = values.values().address() + values.layout().bytesFor(start);
        if (values.layout() == Layout.INT64) {
          RawMemory.copy(address, longs, rows);
        } else {
          RawMemory.copy(address, ints, rows);
          widen(ints, longs);
        }
        see(longs, rows, values, start);
      }
      nulls |= values.nullCount() > 0;
      unseen -= values.length();
    }

    private void see(long[] block, int rows, FixedColumn values, int start) {
      for (int i = 0; i < rows; i++) {
        if ((block[i] < least || block[i] > greatest) && !values.isNull(start + i)) {
          least = Math.min(least, block[i]);
          greatest = Math.max(greatest, block[i]);
        }
      }
    }

    private static void widen(int[] ints, long[] longs) {
      for (int i = 0; i < ints.length; i++) {
        longs[i] = ints[i];
      }
    }

    /** Remembers the bounds, if every row was seen. */
    void finish() {
      if (unseen == 0) {
        known.put(
            key,
            least > greatest
                ? Bounds.of(null)
                : new Bounds(
                    Values.fromLong(type, least), Values.fromLong(type, greatest), nulls, true));
      }
    }
  }
}
