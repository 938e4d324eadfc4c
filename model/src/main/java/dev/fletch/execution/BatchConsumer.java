package dev.fletch.execution;

import dev.fletch.batch.Batch;

/** One worker's share of an operator that takes in all of its input. */
public interface BatchConsumer {
  /**
   * Borrows one batch, which has rows. One thread at a time calls this.
   *
   * @param split the number of the batch's split: sorting by it, stably, restores the input's order
   */
  void accept(Batch batch, int split);
}
