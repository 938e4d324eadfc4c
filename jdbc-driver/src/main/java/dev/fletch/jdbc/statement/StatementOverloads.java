package dev.fletch.jdbc.statement;

import dev.fletch.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.Arrays;

/** The overloads that only narrow a count, or ask for generated keys, of which there are none. */
abstract class StatementOverloads extends StatementSettings {
  @Override
  public final boolean execute(String sql, int generatedKeys) throws SQLException {
    checkKeys(generatedKeys);
    return execute(sql);
  }

  @Override
  public final boolean execute(String sql, int[] keyColumns) throws SQLException {
    return execute(sql);
  }

  @Override
  public final boolean execute(String sql, String[] keyColumns) throws SQLException {
    return execute(sql);
  }

  @Override
  public final int executeUpdate(String sql) throws SQLException {
    return narrow(executeLargeUpdate(sql));
  }

  @Override
  public final int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return narrow(executeLargeUpdate(sql, generatedKeys));
  }

  @Override
  public final int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public final int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public final long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    checkKeys(generatedKeys);
    return executeLargeUpdate(sql);
  }

  @Override
  public final long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    return executeLargeUpdate(sql);
  }

  @Override
  public final long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    return executeLargeUpdate(sql);
  }

  @Override
  public final int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(StatementSettings::narrow).toArray();
  }

  @Override
  public final int getUpdateCount() throws SQLException {
    return narrow(getLargeUpdateCount());
  }

  @Override
  public final boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  private static void checkKeys(int generatedKeys) throws SQLException {
    if (generatedKeys != RETURN_GENERATED_KEYS && generatedKeys != NO_GENERATED_KEYS) {
      throw SqlErrors.invalid("request for generated keys", generatedKeys);
    }
  }
}
