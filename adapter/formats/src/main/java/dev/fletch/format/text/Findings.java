package dev.fletch.format.text;

import dev.fletch.format.text.cell.Cell;
import dev.fletch.format.text.cell.Conventions;
import dev.fletch.format.text.cell.Misfit;
import dev.fletch.format.text.cell.Value;
import dev.fletch.format.text.infer.Evidence;
import dev.fletch.format.text.infer.Scanners;
import dev.fletch.format.text.rows.ColumnKeys;
import dev.fletch.format.text.rows.RowCursor;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one pass, or several in a row, saw of a file. The last row is held back, since it may turn
 * out to be a total.
 */
final class Findings {
  private static final int WINDOW_ROWS = 1024;

  /** Past the size that is read whole, one window in so many is looked into. */
  private static final int SPARSENESS = 16;

  /** A copy of a row, by the keys of its columns. */
  record Row(long offset, Map<String, Value> cells) {}

  final Map<String, Evidence> columns = new LinkedHashMap<>();
  long rows;
  long bytes;
  boolean complete = true;
  @Nullable Row last;
  private final Scanners scanners;
  private final Cell cell = new Cell();
  private final BitSet passedOver = new BitSet();

  Findings(Conventions conventions) {
    this.scanners = new Scanners(conventions);
  }

  /** Whether the cells of a column are needed in the window that is being read. */
  boolean wants(int column) {
    return !passedOver.get(column);
  }

  /**
   * Reads a cursor: all of its first {@code dense} bytes, and then sparsely up to {@code most}. A
   * column in which nothing was seen yet is looked into in every window.
   */
  void read(RowCursor cursor, ColumnKeys keys, long dense, long most) {
    keys.keys().forEach(this::column);
    for (int window = 1, count; (count = cursor.advance(WINDOW_ROWS)) > 0; window++) {
      release();
      rows += count;
      bytes = cursor.consumed();
      complete &= passedOver.isEmpty() && bytes <= most;
      boolean skipNext = bytes > dense && window % SPARSENESS != 0;
      Map<String, Value> held = new LinkedHashMap<>();
      int number = 0;
      for (String key : keys.keys()) {
        Evidence evidence = column(key);
        if (wants(number)) {
          look(cursor, count - 1, number, evidence);
        }
        held.put(key, load(cursor, count - 1, number) ? cell.value() : Value.NULL);
        passedOver.set(number++, skipNext && !evidence.isEmpty());
      }
      last = new Row(cursor.offset(count - 1), held);
      if (bytes > most) {
        return;
      }
    }
  }

  /** Adds the findings in the rows that follow. */
  void addAll(Findings later) {
    if (later.last != null) {
      release();
      last = later.last;
    }
    later.columns.forEach((key, evidence) -> column(key).addAll(evidence));
    rows += later.rows;
    bytes += later.bytes;
    complete &= later.complete;
  }

  /** Lets the last row count as any other. */
  void release() {
    Row row = last;
    if (row != null) {
      row.cells.forEach((key, value) -> column(key).add(value, row.offset, scanners));
      last = null;
    }
  }

  private Evidence column(String key) {
    return columns.computeIfAbsent(key, unused -> new Evidence());
  }

  private void look(RowCursor cursor, int count, int column, Evidence evidence) {
    for (int row = 0; row < count; row++) {
      if (load(cursor, row, column)) {
        evidence.add(cell, cursor.offset(row), scanners);
      }
    }
  }

  private boolean load(RowCursor cursor, int row, int column) {
    try {
      cursor.load(row, column, cell);
      return true;
    } catch (Misfit malformed) {
      // A scan that needs the cell reports it.
      return false;
    }
  }
}
