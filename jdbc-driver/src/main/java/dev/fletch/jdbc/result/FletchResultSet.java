package dev.fletch.jdbc.result;

import dev.fletch.batch.BatchReader;
import dev.fletch.error.ErrorCode;
import dev.fletch.jdbc.error.SqlErrors;
import dev.fletch.jdbc.run.Run;
import dev.fletch.type.Schema;
import dev.fletch.type.TypeKind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * A forward-only result that streams. One thread at a time reads it; any thread may close it.
 *
 * <p>Before the first {@code next()}, {@code unwrap(BatchReader.class)} gives the rows as batches,
 * with no copy. Those stay valid until the caller closes them. {@code unwrap(ArrowReader.class)}
 * gives them as Arrow's vectors.
 */
public final class FletchResultSet extends ValueGetters {
  private static final Cells[] NO_ROW = {};

  private final Cursor cursor;
  private final FletchResultSetMetaData metaData;
  private final ResultOwner owner;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Empty unless there is a current row, so one bounds check finds every misuse of a getter. */
  private volatile Cells[] current = NO_ROW;

  private int windowRows;
  private long rowsBeforeWindow;
  private boolean ended;
  private boolean unwrapped;
  private int fetchSize;

  private FletchResultSet(
      Cursor cursor, Schema schema, ResultOwner owner, ZoneId zone, int maxFieldSize) {
    super(zone, maxFieldSize);
    this.cursor = cursor;
    this.metaData = new FletchResultSetMetaData(schema);
    this.owner = owner;
  }

  /** The rows of a query. Closing the result closes the run. */
  public static FletchResultSet of(
      Run run, Schema schema, ResultOwner owner, ZoneId zone, int maxFieldSize)
      throws SQLException {
    Cursor cursor = new BatchCursor(run, schema, zone);
    // Most failures, and most of the time, come before the first row and belong to execute().
    cursor.hasMore();
    return new FletchResultSet(cursor, schema, owner, zone, maxFieldSize);
  }

  /** Rows of Java values, of the classes that {@link TypeKind} names. */
  public static FletchResultSet of(
      Schema schema, List<@Nullable Object[]> rows, ResultOwner owner) {
    return new FletchResultSet(new ListCursor(schema, rows), schema, owner, ZoneOffset.UTC, 0);
  }

  @Override
  public boolean next() throws SQLException {
    if (row + 1 < windowRows && !closed.get()) {
      cursor.checkRunning();
      row++;
      return true;
    }
    return nextWindow();
  }

  private boolean nextWindow() throws SQLException {
    checkRowsReadable();
    current = NO_ROW;
    rowsBeforeWindow += windowRows;
    windowRows = 0;
    row = 0;
    if (!ended) {
      windowRows = cursor.advance();
      ended = windowRows == 0;
    }
    if (!ended) {
      current = cursor.cells();
    }
    return !ended;
  }

  @Override
  Cells cells(int column) throws SQLException {
    Cells[] windows = current;
    if (column < 1 || column > windows.length) {
      throw noCell(column);
    }
    Cells cells = windows[column - 1];
    wasNull = cells.isNull(row);
    return cells;
  }

  private SQLException noCell(int column) throws SQLException {
    checkOpen();
    SqlErrors.position("column", column, metaData.getColumnCount());
    return SqlErrors.of(
        ErrorCode.INVALID_CURSOR_STATE,
        ended ? "The result set has no more rows" : "There is no current row; call next() first");
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    return metaData.find(label);
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return metaData;
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return owner.statement();
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkRowsReadable();
    return !ended && rowsBeforeWindow + windowRows == 0 && cursor.hasMore();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    checkRowsReadable();
    return row + 1 == windowRows && !cursor.hasMore();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return ended && rowsBeforeWindow > 0;
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return windowRows == 0 ? 0 : (int) Math.min(rowsBeforeWindow + row + 1, Integer.MAX_VALUE);
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    if (rows < 0) {
      throw SqlErrors.invalid("fetch size", rows);
    }
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public void close() throws SQLException {
    if (closed.compareAndSet(false, true)) {
      current = NO_ROW;
      cursor.close();
      owner.resultClosed(this);
    }
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    checkOpen();
    if (!isBatches(type)) {
      return SqlErrors.unwrap(this, type);
    }
    if (unwrapped || ended || rowsBeforeWindow + windowRows > 0) {
      throw SqlErrors.of(
          ErrorCode.INVALID_CURSOR_STATE, "Unwrap a result set once, and before the first next()");
    }
    unwrapped = true;
    BatchReader batches = cursor.batches();
    return type.cast(
        type == BatchReader.class ? batches : ArrowResult.of(metaData.schema(), batches));
  }

  @Override
  public boolean isWrapperFor(@Nullable Class<?> type) throws SQLException {
    checkOpen();
    return type != null && (type.isInstance(this) || isBatches(type));
  }

  private static boolean isBatches(Class<?> type) {
    return type == BatchReader.class || type == ArrowReader.class;
  }

  private void checkRowsReadable() throws SQLException {
    checkOpen();
    if (unwrapped) {
      throw SqlErrors.of(
          ErrorCode.INVALID_CURSOR_STATE, "The result set's rows were unwrapped as batches");
    }
  }
}
