package dev.fletch.jdbc.statement;

import dev.fletch.jdbc.error.SqlErrors;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The options of a statement, each checked when it is set. */
abstract class StatementSettings extends Quoting {
  private volatile long maxRows;
  private volatile int maxFieldSize;
  private volatile int timeoutSeconds;
  private volatile int fetchSize;
  private volatile int fetchDirection = ResultSet.FETCH_FORWARD;
  private volatile boolean poolable = this instanceof PreparedStatement;
  volatile boolean escapeProcessing = true;
  volatile boolean closeOnCompletion;

  /** A count that the older methods must give as an {@code int}. */
  static int narrow(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }

  private void checkSetting(String what, long value) throws SQLException {
    checkOpen();
    if (value < 0) {
      throw SqlErrors.invalid(what, value);
    }
  }

  @Override
  public final int getMaxRows() throws SQLException {
    return narrow(getLargeMaxRows());
  }

  @Override
  public final void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public final long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public final void setLargeMaxRows(long rows) throws SQLException {
    checkSetting("maximum of rows", rows);
    maxRows = rows;
  }

  @Override
  public final int getMaxFieldSize() throws SQLException {
    checkOpen();
    return maxFieldSize;
  }

  @Override
  public final void setMaxFieldSize(int size) throws SQLException {
    checkSetting("maximum field size", size);
    maxFieldSize = size;
  }

  @Override
  public final int getQueryTimeout() throws SQLException {
    checkOpen();
    return timeoutSeconds;
  }

  @Override
  public final void setQueryTimeout(int seconds) throws SQLException {
    checkSetting("query timeout", seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public final int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public final void setFetchSize(int rows) throws SQLException {
    checkSetting("fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public final int getFetchDirection() throws SQLException {
    checkOpen();
    return fetchDirection;
  }

  @Override
  public final void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    if (direction < ResultSet.FETCH_FORWARD || direction > ResultSet.FETCH_UNKNOWN) {
      throw SqlErrors.invalid("fetch direction", direction);
    }
    fetchDirection = direction;
  }

  @Override
  public final void setEscapeProcessing(boolean enable) throws SQLException {
    checkOpen();
    escapeProcessing = enable;
  }

  /** JDBC makes this do nothing where rows cannot be changed through a cursor. */
  @Override
  public final void setCursorName(String name) throws SQLException {
    checkOpen();
  }

  @Override
  public final boolean isPoolable() throws SQLException {
    checkOpen();
    return poolable;
  }

  @Override
  public final void setPoolable(boolean value) throws SQLException {
    checkOpen();
    poolable = value;
  }

  @Override
  public final void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public final boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closeOnCompletion;
  }

  @Override
  public final int getResultSetType() throws SQLException {
    checkOpen();
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public final int getResultSetConcurrency() throws SQLException {
    checkOpen();
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public final int getResultSetHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    checkOpen();
    return SqlErrors.unwrap(this, type);
  }

  @Override
  public final boolean isWrapperFor(@Nullable Class<?> type) throws SQLException {
    checkOpen();
    return type != null && type.isInstance(this);
  }
}
