package dev.fletch.shell.output;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV with a header. A null is an empty field, and empty text is {@code ""}. */
final class CsvPrinter implements RowPrinter {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,\"\r\n]|^\\z");

  private final Writer out;

  CsvPrinter(List<Heading> headings, Writer out) throws IOException {
    this.out = out;
    row(headings.stream().map(Heading::label).toList());
  }

  @Override
  public void row(List<@Nullable String> cells) throws IOException {
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      out.write(i == 0 ? "" : ",");
      if (cell != null) {
        out.write(
            NEEDS_QUOTES.matcher(cell).find() ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
      }
    }
    out.write('\n');
  }

  @Override
  public void finish() {}
}
