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

  private static final int SPARSE = 8;

  private final ChunkFilter filter;
  private final int rowCount;
  private final QueryContext context;
  private final Windows windows;
  private boolean sparseAtOnce;
  private int offset;

  public WindowReader(ChunkFilter filter, int rowCount, QueryContext context, Windows windows) {
    this.filter = filter;
    this.rowCount = rowCount;
    this.context = context;
    this.windows = windows;
  }

  /**
   * Lets a chunk of which an index leaves few rows be one window, for sources that fetch by row.
   */
  public WindowReader sparseAtOnce() {
    sparseAtOnce = true;
    return this;
  }

  @Override
  public @Nullable Batch next() {
    while (offset < rowCount) {
      context.checkCancelled();
      int count = Math.min(context.tuning().batchRows(), rowCount - offset);
      if (offset == 0
          && sparseAtOnce
          && filter.wantsAtMost(count / SPARSE, windows.at(0, rowCount))) {
        count = rowCount;
      }
      Batch batch = filter.read(windows.at(offset, count));
      offset += count;
      if (batch != null) {
        return batch;
      }
    }
    return null;
  }
}
