package dev.fletch.source;

import java.util.concurrent.atomic.LongAdder;

/** What a scan did, for {@code EXPLAIN ANALYZE} and for tests. */
public final class ScanMetrics {
  private final LongAdder bytesRead = new LongAdder();
  private final LongAdder valuesDecoded = new LongAdder();
  private final LongAdder chunksRead = new LongAdder();
  private final LongAdder chunksPruned = new LongAdder();
  private final LongAdder filesPruned = new LongAdder();

  /** Bytes of data fetched from a file, or touched in its map. */
  public LongAdder bytesRead() {
    return bytesRead;
  }

  public LongAdder valuesDecoded() {
    return valuesDecoded;
  }

  /** Row groups, record batches or ranges of text that were looked into. */
  public LongAdder chunksRead() {
    return chunksRead;
  }

  public LongAdder chunksPruned() {
    return chunksPruned;
  }

  public LongAdder filesPruned() {
    return filesPruned;
  }
}
