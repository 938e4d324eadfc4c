package dev.fletch.format.text;

import dev.fletch.format.text.cell.Cell;
import dev.fletch.format.text.cell.CellKind;
import dev.fletch.format.text.cell.DecimalMark;
import dev.fletch.format.text.cell.NumberScanner;
import dev.fletch.format.text.cell.Value;
import dev.fletch.format.text.rows.RowCursor;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A last row that is labelled as a total, and may or may not be one. */
final class TotalRow {
  private static final int WINDOW_ROWS = 1024;
  private static final int FLOATING_DIGITS = 12;
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iuU)\\W*(?:(?:grand|overall|report)\\W*)?(?:total(?:s|e|i|es|t)?|sum|summe|gesamt(?:summe|ergebnis)?"
              + "|insgesamt|(?:eind)?totaal|somme|suma|summa|soma|razem|celkem|toplam|yhteensä|итого|всего"
              + "|合計|合计|総計|总计|합계)\\b(.*)");

  private final Findings.Row row;
  private final String labelKey;
  private final boolean bareLabel;

  private TotalRow(Findings.Row row, String labelKey, boolean bareLabel) {
    this.row = row;
    this.labelKey = labelKey;
    this.bareLabel = bareLabel;
  }

  /** The row as a possible total, if its first value is such a label. */
  static Optional<TotalRow> of(Findings.Row row) {
    for (Map.Entry<String, Value> entry : row.cells().entrySet()) {
      if (entry.getValue() instanceof Value.Scalar scalar && !scalar.text().isBlank()) {
        Matcher label = LABEL.matcher(scalar.text());
        return label.matches()
            ? Optional.of(new TotalRow(row, entry.getKey(), label.group(1).strip().length() <= 1))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** Whether the label is the word alone, rather than a name that starts with it. */
  boolean hasBareLabel() {
    return bareLabel;
  }

  /** Whether one of its numbers is the sum of those above it, which the cursor reads. */
  boolean addsUp(RowCursor cursor, Function<String, DecimalMark> marks) {
    NumberScanner number = new NumberScanner();
    Cell cell = new Cell();
    List<Sum> sums = new ArrayList<>();
    int column = 0;
    for (Map.Entry<String, Value> entry : row.cells().entrySet()) {
      DecimalMark mark = marks.apply(entry.getKey());
      BigDecimal stated = valueOf(cell.set(entry.getValue()), mark, number);
      if (stated.signum() != 0 && !entry.getKey().equals(labelKey)) {
        sums.add(new Sum(column, mark, stated));
      }
      column++;
    }
    long lastOffset = -1;
    for (int count; !sums.isEmpty() && (count = cursor.advance(WINDOW_ROWS)) > 0; ) {
      lastOffset = cursor.offset(count - 1);
      for (Sum sum : sums) {
        for (int i = 0; i < count && cursor.offset(i) != row.offset(); i++) {
          cursor.load(i, sum.column, cell);
          sum.found = sum.found.add(valueOf(cell, sum.mark, number));
        }
      }
    }
    return lastOffset == row.offset() && sums.stream().anyMatch(Sum::agrees);
  }

  private static BigDecimal valueOf(Cell cell, DecimalMark mark, NumberScanner number) {
    cell.trim();
    boolean comma = mark == DecimalMark.COMMA && cell.kind() != CellKind.LITERAL;
    return number.scan(cell, comma ? DecimalMark.COMMA : DecimalMark.POINT) && number.isFinite()
        ? number.toDecimal(cell)
        : BigDecimal.ZERO;
  }

  private static final class Sum {
    final int column;
    final DecimalMark mark;
    final BigDecimal stated;
    BigDecimal found = BigDecimal.ZERO;

    Sum(int column, DecimalMark mark, BigDecimal stated) {
      this.column = column;
      this.mark = mark;
      this.stated = stated;
    }

    /** A total of fractions may have been added up before they were rounded, or in doubles. */
    boolean agrees() {
      BigDecimal rounding = stated.ulp().multiply(new BigDecimal(stated.scale() > 0 ? "2" : "0.5"));
      BigDecimal slack = rounding.add(stated.abs().movePointLeft(FLOATING_DIGITS));
      return found.subtract(stated).abs().compareTo(found.scale() > 0 ? slack : BigDecimal.ZERO)
          <= 0;
    }
  }
}
