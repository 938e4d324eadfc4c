package dev.fletch.format.csv;

import dev.fletch.format.text.cell.Cell;
import dev.fletch.format.text.input.Decoding;
import dev.fletch.format.text.input.Limits;
import dev.fletch.format.text.rows.HeadCells;
import dev.fletch.format.text.rows.HeadRow;
import dev.fletch.format.text.rows.Heading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A file's first rows as one dialect would have them, and how well it suits them. */
final class CsvTrial {
  final CsvDialect dialect;
  final List<HeadRow> rows = new ArrayList<>();

  /** The offset after the rows that were parsed. */
  long end;

  /** Whether the bytes ended before as many rows as were wanted. */
  boolean starved;

  /** Cells with text after their closing quote, or without one. */
  int flawed;

  int quoted;
  int bare;

  /** Of the cells after a separator, those that start with a space and those that do not. */
  int padded;

  int unpadded;

  private final byte[] bytes;
  private final CsvCells cells;
  private final Cell cell = new Cell();
  private int position;

  /** Parses the rows that follow the first {@code skipped}, from a head that may end in one. */
  CsvTrial(CsvDialect dialect, Decoding decoding, byte[] head, boolean whole, int skipped) {
    this.dialect = dialect;
    this.bytes = head;
    this.cells = new CsvCells(dialect, decoding.visibleCharset(), true);
    for (int number = 0; rows.size() < Heading.ROWS_NEEDED; number++) {
      int start = position;
      List<String> texts = readRow();
      starved = position > bytes.length && !whole;
      end = (long) decoding.start() + Math.min(position, bytes.length);
      HeadRow row = new HeadRow(number, (long) decoding.start() + start, end, texts);
      if (number >= skipped && row.filled() > 0 && !starved) {
        rows.add(row);
      }
      if (position > bytes.length) {
        break;
      }
    }
  }

  /** The number of cells that most rows have; the greater one in a tie. */
  int usualWidth() {
    TreeMap<Integer, Integer> counts = new TreeMap<>();
    rows.forEach(row -> counts.merge(row.cells().size(), 1, Integer::sum));
    return counts.descendingMap().entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** How many rows have the usual number of cells. */
  int regularRows() {
    int usual = usualWidth();
    return (int) rows.stream().filter(row -> row.cells().size() == usual).count();
  }

  /** How many rows there are from the first regular one on; those before it may be titles. */
  int tableRows() {
    int usual = usualWidth();
    return (int) rows.stream().dropWhile(row -> row.cells().size() != usual).count();
  }

  /** How many cells look like numbers or dates. */
  int typedCells() {
    HeadCells looks = new HeadCells(rows);
    return IntStream.range(0, rows.size()).map(looks::typed).sum();
  }

  /** Leaves the position after the row, which is past the bytes if no line break ends it. */
  private List<String> readRow() {
    List<String> texts = new ArrayList<>();
    int stop;
    do {
      stop = cellEnd(position, !texts.isEmpty());
      if (texts.size() <= Limits.COLUMNS) {
        cells.load(bytes, position, stop, cell);
        texts.add(cell.text());
      }
      position = stop + 1;
    } while (stop < bytes.length && bytes[stop] == dialect.separator());
    position += position < bytes.length && bytes[stop] == '\r' && bytes[position] == '\n' ? 1 : 0;
    return texts;
  }

  private int cellEnd(int start, boolean afterSeparator) {
    int at = start;
    while (dialect.trim() && at < bytes.length && bytes[at] == ' ' && dialect.separator() != ' ') {
      at++;
    }
    boolean opens =
        at < bytes.length && bytes[at] == dialect.quote() && dialect.quote() != CsvDialect.NONE;
    if (opens) {
      at = dialect.closingQuote(bytes, at + 1, bytes.length);
      boolean sound = at < bytes.length && dialect.endsCell(bytes, at + 1, bytes.length);
      quoted += sound ? 1 : 0;
      flawed += sound ? 0 : 1;
    }
    while (at < bytes.length
        && bytes[at] != dialect.separator()
        && !CsvDialect.isLineBreak(bytes[at])) {
      at++;
    }
    bare += !opens && (at > start || afterSeparator) ? 1 : 0;
    if (afterSeparator && at > start) {
      padded += bytes[start] == ' ' ? 1 : 0;
      unpadded += bytes[start] == ' ' || opens ? 0 : 1;
    }
    return at;
  }
}
