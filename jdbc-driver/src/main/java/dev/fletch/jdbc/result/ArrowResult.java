package dev.fletch.jdbc.result;

import dev.fletch.batch.BatchReader;
import dev.fletch.interop.BatchArrowReader;
import dev.fletch.type.Schema;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A class of its own, so that only those who unwrap a result pay for loading Arrow's vectors. */
final class ArrowResult {
  private ArrowResult() {}

  static ArrowReader of(Schema schema, BatchReader batches) {
    // The allocator only counts: the memory stays the batches' own.
    return new BatchArrowReader(() -> schema, batches, new RootAllocator());
  }
}
