package dev.fletch.jdbc.result;

import dev.fletch.error.ErrorCode;
import dev.fletch.jdbc.error.SqlErrors;
import dev.fletch.jdbc.value.Conversions;
import dev.fletch.jdbc.value.Numbers;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The getters by number. Each finds its cell, notes whether it is null, and converts it. */
abstract class ValueGetters extends ResultSetTraits {
  private final Conversions conversions;
  private final TimeZone jvmZone = TimeZone.getDefault();
  private final int maxFieldSize;

  /** The current row's place in the windows. */
  int row;

  boolean wasNull;

  ValueGetters(ZoneId zone, int maxFieldSize) {
    this.conversions = new Conversions(zone);
    this.maxFieldSize = maxFieldSize;
  }

  /** The window that holds a column of the current row. It sets {@link #wasNull}. */
  abstract Cells cells(int column) throws SQLException;

  @Override
  public final boolean getBoolean(int column) throws SQLException {
    Cells cells = cells(column);
    return !wasNull && Numbers.toBoolean(cells.get(row));
  }

  @Override
  public final byte getByte(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? 0 : Numbers.toByte(cells.get(row));
  }

  @Override
  public final short getShort(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? 0 : Numbers.toShort(cells.get(row));
  }

  @Override
  public final int getInt(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? 0 : cells.getInt(row);
  }

  @Override
  public final long getLong(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? 0 : cells.getLong(row);
  }

  @Override
  public final float getFloat(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? 0 : Numbers.toFloat(cells.get(row));
  }

  @Override
  public final double getDouble(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? 0 : cells.getDouble(row);
  }

  @Override
  public final @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? null : cells.getBigDecimal(row);
  }

  @Deprecated
  @Override
  public final @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : Numbers.rescale(value, scale);
  }

  @Override
  public final @Nullable String getString(int column) throws SQLException {
    Cells cells = cells(column);
    if (wasNull) {
      return null;
    }
    if (cells instanceof TextCells text && maxFieldSize == 0) {
      return text.get(row);
    }
    return conversions.toText(value(cells));
  }

  @Override
  public final @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public final byte @Nullable [] getBytes(int column) throws SQLException {
    return getObject(column, byte[].class);
  }

  @Override
  public final @Nullable Date getDate(int column) throws SQLException {
    return getDate(column, null);
  }

  @Override
  public final @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? null : cells.getDate(row, conversions, zone(calendar));
  }

  @Override
  public final @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public final @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? null : conversions.toTime(cells.get(row), zone(calendar));
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getTimestamp(column, null);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    Cells cells = cells(column);
    return wasNull ? null : conversions.toTimestamp(cells.get(row), zone(calendar));
  }

  @Override
  public final @Nullable Object getObject(int column) throws SQLException {
    Cells cells = cells(column);
    return wasNull ? null : conversions.toObject(value(cells), jvmZone);
  }

  /** No column has a user-defined type, so the map never applies. */
  @Override
  public final @Nullable Object getObject(int column, Map<String, Class<?>> types)
      throws SQLException {
    return getObject(column);
  }

  @Override
  public final <T> @Nullable T getObject(int column, @Nullable Class<T> type) throws SQLException {
    Cells cells = cells(column);
    if (type == null) {
      throw SqlErrors.invalid("class", null);
    }
    if (wasNull) {
      return null;
    }
    Object value = value(cells);
    boolean asHeld = value.getClass() == type && value instanceof Temporal;
    return asHeld ? type.cast(value) : conversions.to(type, value, jvmZone);
  }

  @Override
  public final @Nullable Blob getBlob(int column) throws SQLException {
    return getObject(column, Blob.class);
  }

  @Override
  public final @Nullable Clob getClob(int column) throws SQLException {
    return getObject(column, Clob.class);
  }

  @Override
  public final @Nullable NClob getNClob(int column) throws SQLException {
    return getObject(column, NClob.class);
  }

  @Override
  public final @Nullable URL getURL(int column) throws SQLException {
    String text = getString(column);
    try {
      return text == null ? null : URI.create(text).toURL();
    } catch (IllegalArgumentException | MalformedURLException e) {
      throw SqlErrors.of(ErrorCode.INVALID_VALUE, "Cannot convert '" + text + "' to a URL");
    }
  }

  @Override
  public final @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
  }

  @Override
  public final @Nullable InputStream getBinaryStream(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Override
  public final @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public final @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  private TimeZone zone(@Nullable Calendar calendar) {
    return calendar == null ? jvmZone : calendar.getTimeZone();
  }

  private Object value(Cells cells) throws SQLException {
    Object value = cells.get(row);
    return maxFieldSize == 0 ? value : Conversions.truncate(value, maxFieldSize);
  }
}
