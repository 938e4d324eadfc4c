package dev.fletch.format.text.rows;

import dev.fletch.format.Options;
import dev.fletch.format.text.cell.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells titles, the header and a row of units from the data. */
final class HeadingDetector {
  private static final int MOST_TITLE_ROWS = 50;
  private static final Pattern UNIT = Pattern.compile("[^\\d]{1,12}[23]?[)\\]]?");

  private final List<HeadRow> rows;
  private final HeadCells cells;
  private final Options options;
  private final String file;
  private final List<String> given;
  private final List<String> warnings = new ArrayList<>();

  /** A detector for some rows, none of which is empty. */
  HeadingDetector(List<HeadRow> rows, Options options, String file) {
    this.rows = rows;
    this.cells = new HeadCells(rows);
    this.options = options;
    this.file = file;
    this.given = NameList.of(options, Heading.COLUMNS);
  }

  Heading detect() {
    Optional<Boolean> stated = options.flag(Heading.HEADER);
    boolean fixed = options.text(Heading.SKIP_ROWS).isPresent() || !stated.orElse(true);
    int top = fixed ? 0 : firstAfterTitles();
    HeadRow first = rows.get(top);
    boolean header = stated.orElseGet(() -> isHeader(top));
    boolean units =
        header
            && top + 1 < rows.size()
            && options.flag(Heading.UNITS_ROW).orElseGet(() -> isUnits(top + 1));
    List<String> names = given;
    if (names.isEmpty()) {
      names =
          header
              ? first.cells()
              : Collections.nCopies(Math.max(first.cells().size(), usualWidth(top)), "");
    }
    long firstRow = header ? rows.get(units ? top + 1 : top).next() : first.offset();
    return new Heading(
        List.copyOf(names), header, units, first.number(), firstRow, List.copyOf(warnings));
  }

  private int firstAfterTitles() {
    int top = 0;
    int widest = rows.get(0).filled();
    for (int row = 1; row < Math.min(rows.size(), MOST_TITLE_ROWS); row++) {
      int filled = rows.get(row).filled();
      int candidate = row;
      if (filled > widest
          && cells.looksLikeNames(row)
          && IntStream.range(0, row).allMatch(above -> isTitle(above, candidate))) {
        top = row;
      }
      widest = Math.max(widest, filled);
    }
    boolean sure =
        cells.standsOut(top) && rows.subList(0, top).stream().allMatch(row -> row.filled() == 1);
    if (top > 0 && !sure) {
      warnings.add(
          file
              + ": the "
              + (top == 1 ? "row" : top + " rows")
              + " above the header, from "
              + shown(0)
              + " on, passed for a title; if that is wrong, set the option 'skip_rows'");
    }
    return top;
  }

  private boolean isTitle(int row, int header) {
    HeadRow title = rows.get(row);
    HeadRow names = rows.get(header);
    // A table with labels down its side leaves the corner of its header blank.
    if (row == header - 1
        && names.number() == title.number() + 1
        && title.cell(0).isEmpty()
        && !names.cell(0).isEmpty()
        && title.filled() == names.filled() - 1) {
      return false;
    } else if (cells.standsOut(header) || title.cell(0).startsWith("#")) {
      return true;
    }
    // Above nothing but words, a header with blanks looks much like a title.
    boolean apart = names.number() > rows.get(header - 1).number() + 1;
    boolean narrower =
        title.cells().size() < names.cells().size() - 1
            && names.cells().size() == usualWidth(header);
    boolean lone = title.filled() == 1 && (!title.cell(0).isEmpty() || names.cell(0).isEmpty());
    return header + 1 < rows.size() && (apart || narrower || lone);
  }

  private boolean isHeader(int top) {
    if (cells.standsOut(top)
        || (given.isEmpty() && cells.looksLikeNames(top))
        || repeatsGivenNames(top)) {
      return true;
    }
    if (given.isEmpty() || cells.typed(top) == 0) {
      warnings.add(
          file
              + ": the first row, which starts with "
              + shown(top)
              + ", was read as data; if it names the columns, set the option 'header' to true");
    }
    return false;
  }

  private boolean repeatsGivenNames(int top) {
    return IntStream.range(0, given.size())
        .anyMatch(column -> given.get(column).equalsIgnoreCase(rows.get(top).cell(column)));
  }

  /** Units are short words above numbers, with nothing above the other columns. */
  private boolean isUnits(int row) {
    boolean word = false;
    for (int column = 0; column < rows.get(row).cells().size(); column++) {
      String text = rows.get(row).cell(column);
      if (!text.isEmpty()
          && (cells.look(row, column).isTyped()
              || !UNIT.matcher(text).matches()
              || !cells.isTypedBelow(row, column))) {
        return false;
      }
      word |= cells.look(row, column) == HeadCells.Look.WORD;
    }
    if (!word || rows.get(row - 1).filled() < 2 || row + 2 >= rows.size()) {
      return false;
    }
    warnings.add(
        file
            + ": the row below the header, which starts with "
            + shown(row)
            + ", passed for units; if it is data, set the option 'units_row' to false");
    return true;
  }

  private int usualWidth(int from) {
    int[] widths = rows.stream().skip(from).mapToInt(row -> row.cells().size()).sorted().toArray();
    return widths[widths.length / 2];
  }

  private String shown(int row) {
    return Cell.shown(
        rows.get(row).cells().stream().filter(cell -> !cell.isBlank()).findFirst().orElse(""));
  }
}
