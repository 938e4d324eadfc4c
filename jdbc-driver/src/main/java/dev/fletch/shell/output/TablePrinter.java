package dev.fletch.shell.output;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** An aligned table. Rows are measured a page at a time, and a later page may widen a column. */
final class TablePrinter implements RowPrinter {
  private static final int PAGE_ROWS = 1000;

  private final List<Heading> headings;
  private final Writer out;
  private final int[] widths;
  private final List<List<String>> page = new ArrayList<>();
  private final int headerLines;
  private boolean started;

  TablePrinter(List<Heading> headings, Writer out) {
    this.headings = headings;
    this.out = out;
    this.widths = new int[headings.size()];
    measure(headings.stream().map(Heading::label).toList());
    this.headerLines = page.size();
  }

  @Override
  public void row(List<@Nullable String> cells) throws IOException {
    measure(cells);
    if (page.size() >= PAGE_ROWS) {
      printPage();
    }
  }

  @Override
  public void finish() throws IOException {
    printPage();
    printRule();
  }

  /** Adds a row to the page, as several lines if a cell holds a line break. */
  private void measure(List<@Nullable String> cells) {
    List<List<String>> columns =
        cells.stream().map(cell -> cell == null ? List.of("NULL") : cell.lines().toList()).toList();
    int height = Math.max(1, columns.stream().mapToInt(List::size).max().orElse(0));
    for (int y = 0; y < height; y++) {
      List<String> line = new ArrayList<>();
      for (int i = 0; i < widths.length; i++) {
        line.add(y < columns.get(i).size() ? visible(columns.get(i).get(y)) : "");
        widths[i] = Math.max(widths[i], width(line.get(i)));
      }
      page.add(line);
    }
  }

  private void printPage() throws IOException {
    int first = started ? 0 : headerLines;
    if (!started) {
      printRule();
      printLines(page.subList(0, first));
      printRule();
      started = true;
    }
    printLines(page.subList(first, page.size()));
    page.clear();
  }

  private void printLines(List<List<String>> lines) throws IOException {
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - width(line.get(i)));
        boolean number = headings.get(i).kind() == Heading.Kind.NUMBER;
        out.append("| ").append(number ? padding + line.get(i) : line.get(i) + padding).append(' ');
      }
      out.write("|\n");
    }
  }

  private void printRule() throws IOException {
    for (int width : widths) {
      out.append('+').append("-".repeat(width + 2));
    }
    out.write("+\n");
  }

  /** Spells out control characters, so that a file's text cannot steer the terminal. */
  private static String visible(String text) {
    StringBuilder visible = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        visible.append(c == '\t' ? "\\t" : "\\x" + HexFormat.of().toHexDigits((byte) c));
      } else {
        visible.append(c);
      }
    }
    return visible.toString();
  }

  private static int width(String text) {
    return text.codePoints().map(WCWidth::wcwidth).sum();
  }
}
