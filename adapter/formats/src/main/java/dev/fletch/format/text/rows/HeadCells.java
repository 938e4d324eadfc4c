package dev.fletch.format.text.rows;

import dev.fletch.format.text.cell.Cell;
import dev.fletch.format.text.cell.CellKind;
import dev.fletch.format.text.cell.DecimalMark;
import dev.fletch.format.text.cell.NullWords;
import dev.fletch.format.text.cell.NumberScanner;
import dev.fletch.format.text.cell.TimeScanner;
import dev.fletch.format.text.cell.Value;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells, of a file's first rows, which cells look like names and which like data. */
public final class HeadCells {
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  /** What a cell looks like. */
  public enum Look {
    EMPTY,
    WORD,
    NULL_WORD,
    /** A number or a boolean. */
    QUANTITY,
    TIME;

    boolean isTyped() {
      return this == QUANTITY || this == TIME;
    }
  }

  private final List<HeadRow> rows;
  private final Look[][] looks;
  private final Cell cell = new Cell();
  private final NumberScanner number = new NumberScanner();
  private final TimeScanner time = new TimeScanner(null);

  public HeadCells(List<HeadRow> rows) {
    this.rows = rows;
    this.looks = new Look[rows.size()][];
    Arrays.setAll(looks, row -> new Look[rows.get(row).cells().size()]);
  }

  /** How many cells of a row look like data. */
  public int typed(int row) {
    int count = 0;
    for (int column = 0; column < looks[row].length; column++) {
      count += look(row, column).isTyped() ? 1 : 0;
    }
    return count;
  }

  Look look(int row, int column) {
    if (column >= looks[row].length) {
      return Look.EMPTY;
    }
    if (looks[row][column] == null) {
      looks[row][column] = classify(rows.get(row).cell(column));
    }
    return looks[row][column];
  }

  /** Whether most values below a cell are data rather than words. */
  boolean isTypedBelow(int row, int column) {
    int balance = 0;
    for (int below = row + 1; below < rows.size(); below++) {
      Look look = look(below, column);
      balance += look.isTyped() ? 1 : look == Look.WORD ? -1 : 0;
    }
    return balance > 0;
  }

  /** Whether a row has a word above a column of data, as only a header or a title does. */
  boolean standsOut(int row) {
    return IntStream.range(0, looks[row].length)
        .anyMatch(column -> look(row, column) == Look.WORD && isTypedBelow(row, column));
  }

  /** Whether a row has only words, or words and then the years or dates of a cross table. */
  boolean looksLikeNames(int row) {
    int years = 0;
    int previous = 0;
    for (int column = 0; column < looks[row].length; column++) {
      String text = rows.get(row).cell(column);
      if (YEAR.matcher(text).matches() && !YEAR.matcher(cellBelow(row, column)).matches()) {
        int year = Integer.parseInt(text);
        years += previous == 0 || Math.abs(year - previous) <= 10 ? 1 : 0;
        previous = year;
      } else if (look(row, column) == Look.TIME
          && row + 1 < rows.size()
          && look(row + 1, column) == Look.QUANTITY) {
        years++;
      }
    }
    return typed(row) == (years >= 2 ? years : 0);
  }

  private String cellBelow(int row, int column) {
    return row + 1 < rows.size() ? rows.get(row + 1).cell(column) : "";
  }

  private Look classify(String text) {
    cell.set(new Value.Scalar(CellKind.BARE, text));
    if (cell.isEmpty()) {
      return Look.EMPTY;
    } else if (number.scan(cell, DecimalMark.POINT) || number.scan(cell, DecimalMark.COMMA)) {
      return number.isFinite() ? Look.QUANTITY : Look.NULL_WORD;
    } else if (cell.is("true") || cell.is("false")) {
      return Look.QUANTITY;
    } else if (time.scan(cell)) {
      return Look.TIME;
    }
    return NullWords.USUAL.isNullUnlessText(cell) ? Look.NULL_WORD : Look.WORD;
  }
}
