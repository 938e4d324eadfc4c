package dev.fletch.jdbc.result;

import dev.fletch.batch.BatchReader;
import java.sql.SQLException;

/** Where a result set's rows come from, a window at a time. */
interface Cursor {
  /** One window per column. {@link #advance} refills them. */
  Cells[] cells();

  /** Loads the next rows, and gives their number: zero at the end. */
  int advance() throws SQLException;

  /** Whether {@link #advance} would find rows. The windows stay as they are. */
  boolean hasMore() throws SQLException;

  /** Throws if the query was cancelled. It is called for every row. */
  void checkRunning() throws SQLException;

  /** Gives the rows away as batches, in place of windows. */
  BatchReader batches() throws SQLException;

  /** Frees what the cursor holds. Any thread may call it, at any time. */
  void close() throws SQLException;
}
