package dev.fletch.scan;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.execution.QueryContext;
import org.jspecify.annotations.Nullable;

/** Reads a chunk whose rows can be reached in any order, window by window. */
public final class WindowReader implements BatchReader {
  /** Makes the window of {@code count} rows from the chunk's row {@code offset} on. */
  public interface Windows {
    /** The window, which is used before the next is asked for. */
    Window at(int offset, int count);
  }

  private final ChunkFilter filter;
  private final int rowCount;
  private final QueryContext context;
  private final Windows windows;
  private int offset;

  public WindowReader(ChunkFilter filter, int rowCount, QueryContext context, Windows windows) {
    this.filter = filter;
    this.rowCount = rowCount;
    this.context = context;
    this.windows = windows;
  }

  @Override
  public @Nullable Batch next() {
    while (offset < rowCount) {
      context.checkCancelled();
      int count = Math.min(context.tuning().batchRows(), rowCount - offset);
      Batch batch = filter.read(windows.at(offset, count));
      offset += count;
      if (batch != null) {
        return batch;
      }
    }
    return null;
  }
}
