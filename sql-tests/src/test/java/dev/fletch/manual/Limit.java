package dev.fletch.manual;

import java.nio.file.Path;

/**
 * A row of {@code limits.md}, and a way past it.
 *
 * @param row words of the row's second cell, a bar, and the start of its third
 * @param message part of the refusal
 * @param huge whether getting there takes gigabytes or minutes
 */
record Limit(String row, String state, String message, boolean huge, Setting setting) {
  /** Writes what is needed into an empty folder. */
  interface Setting {
    /** Gives statements, separated by semicolons, of which the last is refused. */
    String prepare(Path folder) throws Exception;
  }

  static Limit of(String row, String message, Setting setting) {
    return new Limit(
        row, row.endsWith("`memoryLimit`") ? "53200" : "54000", message, false, setting);
  }

  static Limit of(String row, String message, String sql) {
    return of(row, message, folder -> sql);
  }

  Limit withState(String other) {
    return new Limit(row, other, message, huge, setting);
  }

  Limit asHuge() {
    return new Limit(row, state, message, true, setting);
  }

  @Override
  public String toString() {
    return row;
  }
}
