package dev.fletch.execution;

import dev.fletch.batch.BatchReader;

/**
 * A share of some rows that one thread can read on its own: a row group, a range of a file, a
 * partition of a result. It holds nothing until opened, since it may never be.
 */
public interface Split {
  /** Starts reading, at most once. The reader is closed before the stream that gave the split. */
  BatchReader open();
}
