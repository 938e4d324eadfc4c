package dev.fletch.format.arrow;

import dev.fletch.column.FixedColumn;
import dev.fletch.memory.RawMemory;
import dev.fletch.source.Bounds;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import dev.fletch.type.TypeKind;
import dev.fletch.type.Values;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The bounds that scans have seen in the chunks of one file, since Arrow stores none. */
final class BoundsMemo {
  private record Seen(int rowCount, Bounds bounds) {}

  /** By column, then by first row. */
  private final Map<Integer, Map<Long, Seen>> known = new ConcurrentHashMap<>();

  /** Whether finding bounds adds little to a scan. */
  static boolean isCheap(DataType type) {
    boolean integers = type.layout() == Layout.INT32 || type.layout() == Layout.INT64;
    return integers && type.kind() != TypeKind.NULL && type.kind() != TypeKind.UNSUPPORTED;
  }

  @Nullable Bounds get(long firstRow, int rowCount, int column) {
    Map<Long, Seen> chunks = known.get(column);
    Seen seen = chunks == null ? null : chunks.get(firstRow);
    return seen != null && seen.rowCount == rowCount ? seen.bounds : null;
  }

  Observer observe(long firstRow, int rowCount, int column, DataType type) {
    return new Observer(firstRow, rowCount, column, type);
  }

  /** Watches one column of one chunk go by. */
  final class Observer {
    private final long firstRow;
    private final int rowCount;
    private final int column;
    private final DataType type;
    private int seen;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private boolean nulls;

    private Observer(long firstRow, int rowCount, int column, DataType type) {
      this.firstRow = firstRow;
      this.rowCount = rowCount;
      this.column = column;
      this.type = type;
    }

    /** Only values that follow on from those before count, since some are shown twice. */
    void see(long row, FixedColumn values) {
      if (row != firstRow + seen) {
        return;
      }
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
      seen += values.length();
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
      if (seen == rowCount) {
        Bounds bounds =
            least > greatest
                ? Bounds.of(null)
                : new Bounds(
                    Values.fromLong(type, least), Values.fromLong(type, greatest), nulls, true);
        known
            .computeIfAbsent(column, unused -> new ConcurrentHashMap<>())
            .put(firstRow, new Seen(rowCount, bounds));
      }
    }
  }
}
