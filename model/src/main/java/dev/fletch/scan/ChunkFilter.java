package dev.fletch.scan;

import dev.fletch.batch.Batch;
import dev.fletch.column.Column;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.jit.Seam;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.source.RowPositions;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Turns the windows of one chunk into batches. The conjuncts' columns are read first, each only for
 * the rows that the earlier conjuncts left, and the other columns only where rows survive.
 */
public final class ChunkFilter {
  private record Ranked(double rank, Conjunct conjunct) {}

  private final ScanFilter scan;
  private final List<Conjunct> conjuncts;
  private final Memory memory;

  ChunkFilter(ScanFilter scan, List<Conjunct> conjuncts, Memory memory) {
    this.scan = scan;
    this.conjuncts = conjuncts;
    this.memory = memory;
  }

  /** The conjuncts that the chunk's bounds left undecided. */
  public List<Conjunct> conjuncts() {
    return Collections.unmodifiableList(conjuncts);
  }

  /** The wanted rows of a window, in the request's columns; null if there are none. */
  public @Nullable Batch read(Window window) {
    return read(window, conjuncts.isEmpty() ? Rows.all(window.rowCount()) : window.candidates());
  }

  /** As {@link #read(Window)}, where the source has ruled out all rows but the candidates. */
  public @Nullable Batch read(Window window, Rows candidates) {
    return Seam.<@Nullable Batch>call(() -> filter(window, candidates));
  }

  private @Nullable Batch filter(Window window, Rows candidates) {
    RowPositions positions = scan.request().positions();
    Rows rows = candidates;
    if (positions != null) {
      Rows held = positions.within(window.firstRow(), window.rowCount());
      rows = candidates.size() == window.rowCount() ? held : candidates.intersect(held);
    }
    try (WindowColumns columns = new WindowColumns(window, scan.request().metrics(), memory)) {
      for (Conjunct conjunct : inOrder()) {
        if (!rows.isEmpty() && conjunct.isWorthRunning()) {
          Rows passed = columns.select(conjunct, rows);
          conjunct.observe(rows.size(), passed.size());
          rows = passed;
        }
      }
      scan.observe(window.rowCount(), rows.size());
      return rows.isEmpty() ? null : build(window, columns, rows);
    }
  }

  /** Adds a window's wanted rows to a queue, in batches of at most so many. */
  public void read(Window window, int batchRows, Queue<Batch> batches) {
    try (Batch batch = read(window)) {
      for (int start = 0; batch != null && start < batch.rowCount(); start += batchRows) {
        int rows = Math.min(batchRows, batch.rowCount() - start);
        batches.add(rows == batch.rowCount() ? batch.retain() : batch.slice(start, rows));
      }
    }
  }

  /**
   * How many of the rows that are left the next window should take. While few pass, that is several
   * batches' worth, which spreads a window's fixed cost.
   */
  public int width(long left, int batchRows, long widest) {
    long wanted = Math.min(Math.min(widest, Integer.MAX_VALUE), scan.rowsToFillBatch() * 9 / 10);
    long whole = batchRows * Math.max(1, Long.highestOneBit(wanted / batchRows));
    return (int) (left <= wanted ? left : Math.min(left, whole));
  }

  /** Whether it may read the rows of another chunk in place of that one's own filter. */
  public boolean standsFor(ChunkFilter other) {
    return conjuncts.equals(other.conjuncts);
  }

  private List<Conjunct> inOrder() {
    if (conjuncts.size() < 2) {
      return conjuncts;
    }
    // Other threads move the ranks, so each is read once.
    List<Ranked> ranked = new ArrayList<>();
    conjuncts.forEach(conjunct -> ranked.add(new Ranked(conjunct.rank(), conjunct)));
    ranked.sort(Comparator.comparingDouble(Ranked::rank));
    return ranked.stream().map(Ranked::conjunct).toList();
  }

  private Batch build(Window window, WindowColumns columns, Rows rows) {
    List<Column> outputs = new ArrayList<>();
    for (int column : scan.outputs()) {
      outputs.add(
          column == ScanFilter.POSITION
              ? positions(window.firstRow(), rows)
              : columns.read(column, rows));
    }
    return new Batch(scan.outputSchema(), rows.size(), outputs, memory);
  }

  private Column positions(long firstRow, Rows rows) {
    Buffer values = memory.allocate(Layout.INT64.bytesFor(rows.size()));
    for (int i = 0; i < rows.size(); i++) {
      values.setLong(i, firstRow + rows.get(i));
    }
    return new FixedColumn(DataType.BIGINT, rows.size(), null, values);
  }
}
