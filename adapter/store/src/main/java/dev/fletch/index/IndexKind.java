package dev.fletch.index;

import dev.fletch.error.ArgumentException;
import java.util.Locale;

/** The kinds of index. */
public enum IndexKind {
  /** The rows of each value, for equality and membership on a column of few values. */
  BITMAP,
  /** All rows in the order of their values, for any comparison. */
  SORTED_ROWS,
  /** The bounds of each run of rows. It is tiny, and helps where values are clustered. */
  CHUNK_MINMAX;

  /** The kind of a name such as {@code sorted_rows}, in any letter case. */
  public static IndexKind parse(String name) {
    for (IndexKind kind : values()) {
      if (kind.name().equalsIgnoreCase(name)) {
        return kind;
      }
    }
    throw new ArgumentException(
        "Unknown kind of index '" + name + "'; use bitmap, sorted_rows or chunk_minmax");
  }

  /** The name as SQL writes it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
