package dev.fletch.source;

import java.util.Map;

/**
 * What a planner may assume of a table.
 *
 * @param rowCount the number of rows, an estimate unless {@code exact}; -1 if unknown
 * @param bounds for the columns that have them; if {@code exact}, a table of many files skips by
 *     them
 * @param distinctCounts estimates, for the columns that have them
 */
public record Statistics(
    long rowCount, boolean exact, Map<String, Bounds> bounds, Map<String, Long> distinctCounts) {
  public static final Statistics UNKNOWN = estimate(-1);

  public static Statistics exactly(long rowCount) {
    return new Statistics(rowCount, true, Map.of(), Map.of());
  }

  public static Statistics estimate(long rowCount) {
    return new Statistics(rowCount, false, Map.of(), Map.of());
  }
}
