package dev.fletch.format.text.rows;

import dev.fletch.format.Options;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What stands above the rows of a sheet or a CSV file.
 *
 * @param names the text above each column, which may be blank
 * @param skippedRows how many rows lie before the header, or before the data if there is none
 * @param firstRow the offset of the data
 */
public record Heading(
    List<String> names,
    boolean hasHeader,
    boolean hasUnits,
    int skippedRows,
    long firstRow,
    List<String> warnings) {
  public static final String HEADER = "header";
  public static final String SKIP_ROWS = "skip_rows";
  public static final String UNITS_ROW = "units_row";
  public static final String COLUMNS = "columns";

  /** How many rows that are not empty are enough to find the header. */
  public static final int ROWS_NEEDED = 100;

  /**
   * Finds the header among a file's first rows, which reach to {@code end}, unless options give it.
   */
  public static Heading detect(List<HeadRow> rows, long end, Options options, String file) {
    int skipped = skippedRows(options);
    List<HeadRow> filled =
        rows.stream().filter(row -> row.number() >= skipped && row.filled() > 0).toList();
    if (filled.isEmpty()) {
      return new Heading(NameList.of(options, COLUMNS), false, false, skipped, end, List.of());
    }
    return new HeadingDetector(filled, options, file).detect();
  }

  /** How many rows the options say to pass over. */
  public static int skippedRows(Options options) {
    int skipped = options.integer(SKIP_ROWS).orElse(0);
    if (skipped < 0) {
      throw options.invalid(SKIP_ROWS, "a number of rows");
    }
    return skipped;
  }

  /** The options that would give this heading without detection. */
  public Map<String, String> options() {
    Map<String, String> options = new TreeMap<>();
    options.put(HEADER, Boolean.toString(hasHeader));
    options.put(SKIP_ROWS, Integer.toString(skippedRows));
    if (hasUnits) {
      options.put(UNITS_ROW, "true");
    }
    return options;
  }

  List<String> labels(List<String> keys) {
    return keys.stream()
        .map(Integer::parseInt)
        .map(column -> column < names.size() ? names.get(column) : "")
        .toList();
  }
}
