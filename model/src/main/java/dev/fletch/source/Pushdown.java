package dev.fletch.source;

/** What a source does with one conjunct of a filter. */
public enum Pushdown {
  /** It returns only rows for which the conjunct is true. */
  EXACT,
  /** It skips some rows for which the conjunct is not true; the rest are filtered afterwards. */
  PRUNING,
  /** Nothing: the conjunct is not put in its requests. */
  NONE
}
