package dev.fletch.processor;

import dev.fletch.batch.Batch;

/**
 * Turns a batch into another. It does no I/O and keeps nothing between batches, so one instance
 * serves many batches and threads.
 */
public interface Processor {
  /** A new batch, which the caller closes. The input stays open and unchanged. */
  Batch process(Batch batch);
}
