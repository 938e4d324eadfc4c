package dev.fletch.store.workspace;

/** What {@code CREATE} does when the name is taken. */
public enum IfExists {
  FAIL,
  /** {@code OR REPLACE}. */
  REPLACE,
  /** {@code IF NOT EXISTS}. */
  KEEP
}
