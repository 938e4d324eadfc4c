package dev.fletch.store.index.route;

/** The ways to find the rows that pass a test. */
public enum Route {
  BITMAP("bitmap"),
  SORTED_ROWS("sorted_rows"),
  /** Chunks whose bounds admit a match, then checked value by value. */
  CHUNK_MINMAX("chunk_minmax+verify"),
  /** Which rows are null, without their values. */
  PRESENCE("presence"),
  /** The column's dictionary lacks the label, so no row passes. */
  CATEGORICAL_EMPTY("categorical-empty"),
  SCAN("scan");

  private final String label;

  Route(String label) {
    this.label = label;
  }

  /** The name that plans show. */
  @Override
  public String toString() {
    return label;
  }
}
