package dev.fletch.jdbc.connection;

import dev.fletch.calcite.api.Session;
import dev.fletch.error.ErrorCode;
import dev.fletch.jdbc.error.SqlErrors;
import dev.fletch.jdbc.error.Warnings;
import dev.fletch.jdbc.refusal.ConnectionRefusals;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What tools set on every connection, whatever the database. All of it is accepted, with a warning
 * where it has no effect that the tool may count on.
 */
abstract class ConnectionSettings extends ConnectionRefusals {
  final Warnings warnings = new Warnings();

  private final Properties clientInfo = new Properties();
  private volatile boolean autoCommit = true;
  private volatile int networkTimeout;

  /** Whether a statement has written since the last commit, which a rollback cannot undo. */
  volatile boolean written;

  final void checkOpen() throws SQLException {
    if (isClosed()) {
      throw SqlErrors.connectionClosed();
    }
  }

  @Override
  public final boolean getAutoCommit() throws SQLException {
    checkOpen();
    return autoCommit;
  }

  @Override
  public final void setAutoCommit(boolean value) throws SQLException {
    checkOpen();
    if (value != autoCommit) {
      commit();
      autoCommit = value;
    }
  }

  @Override
  public final void commit() throws SQLException {
    checkOpen();
    written = false;
  }

  @Override
  public final void rollback() throws SQLException {
    checkOpen();
    if (written) {
      written = false;
      throw SqlErrors.of(
          ErrorCode.INVALID_TRANSACTION_STATE,
          "Nothing was rolled back: each statement that writes commits on its own");
    }
  }

  @Override
  public final int getTransactionIsolation() throws SQLException {
    checkOpen();
    return TRANSACTION_NONE;
  }

  @Override
  public final void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    switch (level) {
      case TRANSACTION_NONE -> {}
      case TRANSACTION_READ_UNCOMMITTED,
          TRANSACTION_READ_COMMITTED,
          TRANSACTION_REPEATABLE_READ,
          TRANSACTION_SERIALIZABLE ->
          warnings.add("The isolation level is ignored: there are no transactions");
      default -> throw SqlErrors.invalid("isolation level", level);
    }
  }

  @Override
  public final int getHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public final void setHoldability(int holdability) throws SQLException {
    checkOpen();
    if (holdability == ResultSet.CLOSE_CURSORS_AT_COMMIT) {
      warnings.add("CLOSE_CURSORS_AT_COMMIT is ignored: results stay open over a commit");
    } else if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT) {
      throw SqlErrors.invalid("holdability", holdability);
    }
  }

  /** Accepts any kind of cursor, and warns if it is downgraded. */
  final void checkCursor(int type, int concurrency) throws SQLException {
    checkOpen();
    if (type < ResultSet.TYPE_FORWARD_ONLY || type > ResultSet.TYPE_SCROLL_SENSITIVE) {
      throw SqlErrors.invalid("result set type", type);
    }
    if (concurrency != ResultSet.CONCUR_READ_ONLY && concurrency != ResultSet.CONCUR_UPDATABLE) {
      throw SqlErrors.invalid("result set concurrency", concurrency);
    }
    if (type != ResultSet.TYPE_FORWARD_ONLY) {
      warnings.add("A scrollable result set was downgraded to TYPE_FORWARD_ONLY");
    }
    if (concurrency != ResultSet.CONCUR_READ_ONLY) {
      warnings.add("An updatable result set was downgraded to CONCUR_READ_ONLY");
    }
  }

  @Override
  public final String getCatalog() throws SQLException {
    checkOpen();
    return Session.CATALOG;
  }

  @Override
  public final void setCatalog(@Nullable String catalog) throws SQLException {
    checkOpen();
    if (catalog != null && !catalog.isEmpty() && !catalog.equalsIgnoreCase(Session.CATALOG)) {
      warnings.add("The catalog '" + catalog + "' is ignored: the only one is " + Session.CATALOG);
    }
  }

  @Override
  public final Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  @Override
  public final void setTypeMap(@Nullable Map<String, Class<?>> map) throws SQLException {
    checkOpen();
    if (map != null && !map.isEmpty()) {
      warnings.add("The type map is ignored: there are no user-defined types");
    }
  }

  @Override
  public final @Nullable String getClientInfo(@Nullable String name) throws SQLException {
    checkOpen();
    return name == null ? null : clientInfo.getProperty(name);
  }

  @Override
  public final Properties getClientInfo() throws SQLException {
    checkOpen();
    return (Properties) clientInfo.clone();
  }

  @Override
  public final void setClientInfo(@Nullable String name, @Nullable String value)
      throws SQLClientInfoException {
    checkOpenForClientInfo();
    if (name != null && value != null) {
      clientInfo.setProperty(name, value);
    } else if (name != null) {
      clientInfo.remove(name);
    }
  }

  @Override
  public final void setClientInfo(@Nullable Properties properties) throws SQLClientInfoException {
    checkOpenForClientInfo();
    clientInfo.clear();
    if (properties != null) {
      clientInfo.putAll(properties);
    }
  }

  private void checkOpenForClientInfo() throws SQLClientInfoException {
    try {
      checkOpen();
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
    }
  }

  @Override
  public final int getNetworkTimeout() throws SQLException {
    checkOpen();
    return networkTimeout;
  }

  /** Only remembered, since the engine runs in this process. */
  @Override
  public final void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    checkOpen();
    if (milliseconds < 0) {
      throw SqlErrors.invalid("network timeout", milliseconds);
    }
    networkTimeout = milliseconds;
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.first();
  }

  @Override
  public final void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public final Statement createStatement(int type, int concurrency) throws SQLException {
    checkCursor(type, concurrency);
    return createStatement();
  }

  @Override
  public final Statement createStatement(int type, int concurrency, int holdability)
      throws SQLException {
    setHoldability(holdability);
    return createStatement(type, concurrency);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    checkCursor(type, concurrency);
    return prepareStatement(sql);
  }

  @Override
  public final PreparedStatement prepareStatement(
      String sql, int type, int concurrency, int holdability) throws SQLException {
    setHoldability(holdability);
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int generatedKeys)
      throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int[] keyColumns)
      throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, String[] keyColumns)
      throws SQLException {
    return prepareStatement(sql);
  }
}
