package dev.fletch.source;

import dev.fletch.batch.Batch;
import dev.fletch.execution.QueryContext;
import dev.fletch.type.Schema;

/**
 * Where batches go. Calls come in order, from one thread at a time: {@link #open}, any number of
 * {@link #write}, {@link #finish} if all went well, and always {@link #close}.
 */
public interface Sink extends AutoCloseable {
  /** Starts the output. Every batch will have this schema. */
  void open(Schema schema, QueryContext context);

  /** Borrows one batch. */
  void write(Batch batch);

  /** Completes the output and makes it visible. */
  void finish();

  /** Frees everything, and discards an output that was not finished. */
  @Override
  void close();
}
