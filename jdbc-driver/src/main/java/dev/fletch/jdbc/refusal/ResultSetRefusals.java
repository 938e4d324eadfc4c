package dev.fletch.jdbc.refusal;

import dev.fletch.error.ErrorCode;
import dev.fletch.jdbc.error.SqlErrors;
import java.io.InputStream;
import java.sql.Array;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** What a read-only, forward-only result refuses. */
public abstract class ResultSetRefusals extends UpdateRefusals {
  @Override
  public final void beforeFirst() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final void afterLast() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean first() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean last() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean previous() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean absolute(int row) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean relative(int rows) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final String getCursorName() throws SQLException {
    throw SqlErrors.unsupported("A named cursor", "use DELETE with a WHERE clause");
  }

  @Override
  public final Ref getRef(int column) throws SQLException {
    throw SqlErrors.unsupported("getRef", "use getObject");
  }

  @Override
  public final Ref getRef(String label) throws SQLException {
    throw SqlErrors.unsupported("getRef", "use getObject");
  }

  @Override
  public final Array getArray(int column) throws SQLException {
    throw SqlErrors.unsupported("getArray", "use getString, which gives a list as JSON");
  }

  @Override
  public final Array getArray(String label) throws SQLException {
    throw SqlErrors.unsupported("getArray", "use getString, which gives a list as JSON");
  }

  @Override
  public final RowId getRowId(int column) throws SQLException {
    throw SqlErrors.unsupported("getRowId", "use getObject");
  }

  @Override
  public final RowId getRowId(String label) throws SQLException {
    throw SqlErrors.unsupported("getRowId", "use getObject");
  }

  @Override
  public final SQLXML getSQLXML(int column) throws SQLException {
    throw SqlErrors.unsupported("getSQLXML", "use getString");
  }

  @Override
  public final SQLXML getSQLXML(String label) throws SQLException {
    throw SqlErrors.unsupported("getSQLXML", "use getString");
  }

  @Deprecated
  @Override
  public final InputStream getUnicodeStream(int column) throws SQLException {
    throw SqlErrors.unsupported("getUnicodeStream", "use getCharacterStream");
  }

  @Deprecated
  @Override
  public final InputStream getUnicodeStream(String label) throws SQLException {
    throw SqlErrors.unsupported("getUnicodeStream", "use getCharacterStream");
  }

  protected static SQLException forwardOnly() {
    return SqlErrors.of(
        ErrorCode.INVALID_CURSOR_STATE,
        "The result set is TYPE_FORWARD_ONLY; move with next(), or run the query again");
  }
}
