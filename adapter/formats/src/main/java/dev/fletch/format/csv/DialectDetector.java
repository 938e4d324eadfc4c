package dev.fletch.format.csv;

import dev.fletch.format.Options;
import dev.fletch.format.text.TextOptions;
import dev.fletch.format.text.input.ByteSearch;
import dev.fletch.format.text.input.Decoding;
import dev.fletch.format.text.rows.HeadCells;
import dev.fletch.format.text.rows.HeadRow;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tries dialects on a file's first rows, as far as the options leave them open. */
final class DialectDetector {
  /** In the order in which they win a tie: the later ones are also common inside text. */
  private static final String SEPARATORS = "\t;,|";

  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?[\\d.]+(,\\d+)?");

  private final Options options;
  private final Decoding decoding;
  private final byte[] head;
  private final boolean whole;
  private final int skipped;

  DialectDetector(Options options, Decoding decoding, byte[] head, boolean whole, int skipped) {
    this.options = options;
    this.decoding = decoding;
    this.head = head;
    this.whole = whole;
    this.skipped = skipped;
  }

  /**
   * The trial of the best dialect.
   *
   * @param stated the separator, if the options or the file state it
   * @param usual the separator that the file's name suggests
   */
  CsvTrial detect(Optional<Byte> stated, byte usual) {
    if (stated.isPresent()) {
      return withSeparator(stated.get());
    }
    CsvTrial best = null;
    for (byte separator : SEPARATORS.getBytes(StandardCharsets.US_ASCII)) {
      if (occurs(separator)) {
        CsvTrial trial = withSeparator(separator);
        best = parts(trial) && (best == null || isBetter(trial, best)) ? trial : best;
      }
    }
    if (best != null && !isColumnOfDecimals(best)) {
      return best;
    }
    return withSeparator(best == null ? usual : (byte) ';');
  }

  /** Whether it makes a table: of most rows, or of the first where the others are cut short. */
  private static boolean parts(CsvTrial trial) {
    return trial.usualWidth() > 1
        || (!trial.rows.isEmpty() && trial.rows.get(0).cells().size() > 1);
  }

  private static boolean isBetter(CsvTrial trial, CsvTrial best) {
    int lead = Long.compare(score(trial) * best.tableRows(), score(best) * trial.tableRows());
    return lead != 0 ? lead > 0 : trial.typedCells() > best.typedCells();
  }

  /** Counts the rows that have as many cells as most do, or as a row of names above them. */
  private static long score(CsvTrial trial) {
    int usual = trial.usualWidth();
    HeadRow first = trial.rows.get(0);
    boolean named = first.cells().size() > 1 && new HeadCells(List.of(first)).typed(0) == 0;
    boolean startsLate = first.cells().size() < usual && !hasNames(trial);
    long regular = usual > 1 && !startsLate ? trial.regularRows() : 0;
    return 2 * regular + (named ? 1 : 0) - 2L * trial.flawed;
  }

  private static boolean hasNames(CsvTrial trial) {
    int usual = trial.usualWidth();
    return trial.rows.stream()
        .filter(row -> row.cells().size() == usual)
        .limit(2)
        .anyMatch(row -> new HeadCells(List.of(row)).typed(0) == 0 || row.number() > 1);
  }

  /** One column from a spreadsheet that writes decimal commas has no separator to show. */
  private static boolean isColumnOfDecimals(CsvTrial trial) {
    return trial.dialect.separator() == ','
        && trial.rows.get(0).cells().size() == 1
        && trial.rows.stream()
            .skip(1)
            .allMatch(row -> DECIMAL_COMMA.matcher(String.join(",", row.cells())).matches());
  }

  private CsvTrial withSeparator(byte separator) {
    Optional<Byte> quote = CsvOptions.symbol(options, CsvOptions.QUOTE);
    CsvTrial best = withQuote(separator, quote.orElse((byte) '"'));
    if (quote.isEmpty() && best.quoted == 0 && occurs((byte) '\'')) {
      CsvTrial single = withQuote(separator, (byte) '\'');
      boolean throughout =
          single.flawed == 0 && single.quoted >= Math.max(2, single.rows.size() - 1);
      best = throughout && single.regularRows() >= best.regularRows() ? single : best;
    }
    return best;
  }

  private CsvTrial withQuote(byte separator, byte quote) {
    Optional<Byte> escape = CsvOptions.symbol(options, CsvOptions.ESCAPE);
    CsvTrial best =
        withEscape(
            separator, quote, escape.filter(given -> given != CsvDialect.NONE).orElse(quote));
    if (escape.isEmpty() && best.flawed > 0 && occurs((byte) '\\')) {
      CsvTrial backslash = withEscape(separator, quote, (byte) '\\');
      best = backslash.flawed < best.flawed ? backslash : best;
    }
    return best;
  }

  private CsvTrial withEscape(byte separator, byte quote, byte escape) {
    Optional<Boolean> trim = options.flag(TextOptions.TRIM);
    CsvTrial trial = run(new CsvDialect(separator, quote, escape, trim.orElse(false)));
    if (trim.isEmpty() && trial.padded > 0) {
      CsvTrial trimmed = run(new CsvDialect(separator, quote, escape, true));
      return trimmed.padded > trimmed.unpadded ? trimmed : trial;
    }
    return trial;
  }

  private CsvTrial run(CsvDialect dialect) {
    return new CsvTrial(dialect, decoding, head, whole, skipped);
  }

  private boolean occurs(byte symbol) {
    return ByteSearch.indexOf(head, 0, head.length, symbol) < head.length;
  }
}
