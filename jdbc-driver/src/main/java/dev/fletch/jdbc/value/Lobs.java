package dev.fletch.jdbc.value;

import java.sql.Blob;
import java.sql.NClob;
import java.sql.SQLException;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import javax.sql.rowset.serial.SerialException;

/** Large objects as copies in memory. A class of its own, as it needs {@code java.sql.rowset}. */
final class Lobs {
  private static final class Text extends SerialClob implements NClob {
    private static final long serialVersionUID = 1L;

    Text(String text) throws SQLException {
      super(text.toCharArray());
    }

    /** The base class refuses the usual {@code getSubString(1, 0)} of an empty text. */
    @Override
    public String getSubString(long position, int length) throws SerialException {
      long left = length() - position + 1;
      return left == 0 ? "" : super.getSubString(position, (int) Math.min(length, left));
    }
  }

  private static final class Bytes extends SerialBlob {
    private static final long serialVersionUID = 1L;

    Bytes(byte[] bytes) throws SQLException {
      super(bytes);
    }

    @Override
    public byte[] getBytes(long position, int length) throws SerialException {
      long left = length() - position + 1;
      return left == 0 ? new byte[0] : super.getBytes(position, (int) Math.min(length, left));
    }
  }

  private Lobs() {}

  static Blob of(byte[] bytes) throws SQLException {
    return new Bytes(bytes);
  }

  static NClob of(String text) throws SQLException {
    return new Text(text);
  }
}
