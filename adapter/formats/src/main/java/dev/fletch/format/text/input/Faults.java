package dev.fletch.format.text.input;

import dev.fletch.error.ErrorCode;

/** Where a scanner reports what is wrong with a file. */
public interface Faults {
  /** Reports a row that cannot be read. If this returns, the scanner goes on without the row. */
  void reject(long offset, String problem, String remedy);

  /** Reports a row that lacks its last values, and says whether to read it with nulls for them. */
  boolean admitShortRow(long offset);

  /** The error for a fault that no scan can go on after. */
  RuntimeException fatal(long offset, ErrorCode code, String problem);

  /** Tells the user of something that was passed over. */
  void warn(String message);
}
