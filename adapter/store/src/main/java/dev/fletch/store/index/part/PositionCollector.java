package dev.fletch.store.index.part;

import java.util.Arrays;
import java.util.Objects;
import org.roaringbitmap.RoaringBitmap;

/** Gathers row positions that come in any order. A bitmap takes them fastest in sorted runs. */
final class PositionCollector {
  private static final int LONGEST_RUN = 1 << 16;

  private final RoaringBitmap rows = new RoaringBitmap();
  private final int rowCount;
  private int[] run = new int[64];
  private int size;

  PositionCollector(int rowCount) {
    this.rowCount = rowCount;
  }

  void add(int position) {
    if (size == LONGEST_RUN) {
      flush();
    } else if (size == run.length) {
      run = Arrays.copyOf(run, 2 * size);
    }
    run[size++] = Objects.checkIndex(position, rowCount);
  }

  void addAll(RoaringBitmap positions) {
    rows.or(positions);
  }

  RoaringBitmap finish() {
    flush();
    return rows;
  }

  private void flush() {
    Arrays.sort(run, 0, size);
    rows.addN(run, 0, size);
    size = 0;
  }
}
