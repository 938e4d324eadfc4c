package dev.fletch.store.index;

import dev.fletch.index.IndexKind;

/**
 * An index, and how much of its table it covers now.
 *
 * @param files the table's files that have the column
 * @param freshFiles those of them whose part is up to date
 */
public record IndexInfo(
    String schema,
    String table,
    String name,
    String column,
    IndexKind kind,
    long sizeBytes,
    int files,
    int freshFiles) {
  public boolean isFresh() {
    return files > 0 && freshFiles == files;
  }
}
