package dev.fletch.store.index.part;

import dev.fletch.source.Bounds;

/**
 * One entry of a part's directory.
 *
 * @param rowsBefore how many rows the earlier blocks hold
 * @param rows where the block's row positions are stored; empty for a chunk, whose rows are a run
 * @param values where its values are stored; empty unless they differ and the index is sorted
 */
record Block(Bounds bounds, int rowsBefore, int rowCount, Section rows, Section values) {
  /** Bytes of the part's file, with their CRC-32C. */
  record Section(long position, int length, int checksum) {
    static final Section EMPTY = new Section(0, 0, 0);
  }
}
