package dev.fletch.calcite.run;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;

/** The bound on rows that are held as Java objects, where {@code memoryLimit} does not reach. */
public final class HeapRows {
  private static final int MOST = 1_000_000;

  private HeapRows() {}

  /** Refuses more rows than the bound; {@code holder} is the subject of the message. */
  public static void require(long count, String holder) {
    if (count > MOST) {
      throw new FletchException(
          ErrorCode.LIMIT_EXCEEDED,
          holder + " holds at most " + MOST + " rows; filter or aggregate them first");
    }
  }
}
