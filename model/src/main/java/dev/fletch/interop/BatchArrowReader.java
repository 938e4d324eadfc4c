package dev.fletch.interop;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Batches as an {@code ArrowReader}. */
public final class BatchArrowReader extends ArrowReader {
  private final Supplier<Schema> schema;
  private final BatchReader batches;

  /** Takes ownership of the batches. The schema is asked for when the reader first needs it. */
  public BatchArrowReader(Supplier<Schema> schema, BatchReader batches, BufferAllocator allocator) {
    super(allocator);
    this.schema = schema;
    this.batches = batches;
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    prepareLoadNextBatch();
    try (Batch batch = batches.next()) {
      if (batch != null) {
        loadRecordBatch(RecordBatchEncoder.encode(batch, allocator));
      }
      return batch != null;
    }
  }

  /** Always 0: batches are shared, not read from bytes. */
  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() {
    batches.close();
  }

  @Override
  protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
    return ArrowVectors.toArrow(schema.get());
  }
}
