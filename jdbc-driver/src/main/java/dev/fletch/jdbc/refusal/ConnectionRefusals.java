package dev.fletch.jdbc.refusal;

import dev.fletch.jdbc.error.SqlErrors;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.ShardingKey;
import java.sql.Struct;

/** What a connection refuses: procedures, savepoints and locators. */
public abstract class ConnectionRefusals implements Connection {
  @Override
  public final CallableStatement prepareCall(String sql) throws SQLException {
    throw SqlErrors.unsupported("Calling a procedure", "use prepareStatement");
  }

  @Override
  public final CallableStatement prepareCall(String sql, int type, int concurrency)
      throws SQLException {
    throw SqlErrors.unsupported("Calling a procedure", "use prepareStatement");
  }

  @Override
  public final CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    throw SqlErrors.unsupported("Calling a procedure", "use prepareStatement");
  }

  @Override
  public final Savepoint setSavepoint() throws SQLException {
    throw SqlErrors.unsupported("A savepoint", "each statement commits on its own");
  }

  @Override
  public final Savepoint setSavepoint(String name) throws SQLException {
    throw SqlErrors.unsupported("A savepoint", "each statement commits on its own");
  }

  @Override
  public final void rollback(Savepoint savepoint) throws SQLException {
    throw SqlErrors.unsupported("A savepoint", "each statement commits on its own");
  }

  @Override
  public final void releaseSavepoint(Savepoint savepoint) throws SQLException {
    throw SqlErrors.unsupported("A savepoint", "each statement commits on its own");
  }

  @Override
  public final Clob createClob() throws SQLException {
    throw SqlErrors.unsupported("createClob", "use setString");
  }

  @Override
  public final NClob createNClob() throws SQLException {
    throw SqlErrors.unsupported("createNClob", "use setString");
  }

  @Override
  public final Blob createBlob() throws SQLException {
    throw SqlErrors.unsupported("createBlob", "use setBytes");
  }

  @Override
  public final SQLXML createSQLXML() throws SQLException {
    throw SqlErrors.unsupported("createSQLXML", "use setString");
  }

  @Override
  public final Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    throw SqlErrors.unsupported("createArrayOf", "write ARRAY[?, ?] in the SQL");
  }

  @Override
  public final Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    throw SqlErrors.unsupported("createStruct", "write ROW(?, ?) in the SQL");
  }

  @Override
  public final void setShardingKey(ShardingKey key) throws SQLException {
    throw SqlErrors.unsupported("Sharding", "connect to each folder");
  }

  @Override
  public final void setShardingKey(ShardingKey key, ShardingKey superKey) throws SQLException {
    throw SqlErrors.unsupported("Sharding", "connect to each folder");
  }

  @Override
  public final boolean setShardingKeyIfValid(ShardingKey key, int timeout) throws SQLException {
    throw SqlErrors.unsupported("Sharding", "connect to each folder");
  }

  @Override
  public final boolean setShardingKeyIfValid(ShardingKey key, ShardingKey superKey, int timeout)
      throws SQLException {
    throw SqlErrors.unsupported("Sharding", "connect to each folder");
  }
}
