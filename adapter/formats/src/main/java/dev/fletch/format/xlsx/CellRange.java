package dev.fletch.format.xlsx;

import dev.fletch.format.Options;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rectangle of a sheet. Columns count from 0, rows from 1, and both ends are included. */
record CellRange(int firstColumn, int firstRow, int lastColumn, int lastRow) {
  static final String OPTION = "range";

  private static final int LETTERS = 26;
  private static final Pattern FORM =
      Pattern.compile("([A-Z]{1,3})([1-9]\\d{0,6})?(?::([A-Z]{1,3})([1-9]\\d{0,6})?)?");

  /** The range that the options give, such as B2:F90, B2:F or B2; or else the whole sheet. */
  static CellRange of(Options options) {
    Matcher parts =
        FORM.matcher(
            options.text(OPTION).orElse("A1").replace("$", "").strip().toUpperCase(Locale.ROOT));
    if (parts.matches()) {
      CellRange range =
          new CellRange(
              column(parts.group(1)),
              parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2)),
              parts.group(3) == null ? Integer.MAX_VALUE : column(parts.group(3)),
              parts.group(4) == null ? Integer.MAX_VALUE : Integer.parseInt(parts.group(4)));
      if (range.firstColumn <= range.lastColumn && range.firstRow <= range.lastRow) {
        return range;
      }
    }
    throw options.invalid(OPTION, "cells such as B2:F90, B2:F or B2");
  }

  /** The column that the letters at the start of a reference name, or -1 if there are none. */
  static int column(String reference) {
    int column = 0;
    for (int i = 0; i < Math.min(reference.length(), 4) && reference.charAt(i) >= 'A'; i++) {
      column = column * LETTERS + (reference.charAt(i) & 0x1F);
    }
    return column - 1;
  }

  /** The letters of a column. */
  static String letters(int column) {
    return (column < LETTERS ? "" : letters(column / LETTERS - 1))
        + (char) ('A' + column % LETTERS);
  }
}
