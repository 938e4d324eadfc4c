package dev.fletch.format.database;

import dev.fletch.type.DataType;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a database's SQL.
 *
 * @param quoteMark what stands around a name
 * @param utf8 whether it is PostgreSQL with UTF-8 text, whose bytes sort by code point
 */
record Dialect(Product product, String quoteMark, boolean utf8) {
  /** The products whose rules the tests check. Of the others, little is assumed. */
  enum Product {
    POSTGRESQL,
    H2,
    OTHER
  }

  static Dialect of(Connection connection) throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    Product product =
        switch (metaData.getDatabaseProductName()) {
          case "PostgreSQL" -> Product.POSTGRESQL;
          case "H2" -> Product.H2;
          default -> Product.OTHER;
        };
    String mark = metaData.getIdentifierQuoteString();
    return new Dialect(
        product,
        mark == null || mark.isBlank() ? "\"" : mark,
        product == Product.POSTGRESQL && isUtf8(connection));
  }

  private static boolean isUtf8(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT current_setting('server_encoding')")) {
      return rows.next() && "UTF8".equals(rows.getString(1));
    }
  }

  boolean isKnown() {
    return product != Product.OTHER;
  }

  boolean isPostgres() {
    return product == Product.POSTGRESQL;
  }

  String quote(String name) {
    return quoteMark + name.replace(quoteMark, quoteMark + quoteMark) + quoteMark;
  }

  String quote(@Nullable String schema, String table) {
    return schema == null ? quote(table) : quote(schema) + "." + quote(table);
  }

  /** Whether the database keeps every digit of a value's fraction of a second. */
  boolean keepsFraction(Object value) {
    return !isPostgres()
        || !(value instanceof Temporal time)
        || !time.isSupported(ChronoField.NANO_OF_SECOND)
        || time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0;
  }

  /** The type to declare for a column. What SQL has no common type for is stored as text. */
  String typeName(DataType type) {
    String fraction = "(" + (isPostgres() ? 6 : type.precision()) + ")";
    return switch (type.kind()) {
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, DECIMAL, DATE -> type.toString();
      case TINYINT -> product == Product.H2 ? "TINYINT" : "SMALLINT";
      case DOUBLE -> "DOUBLE PRECISION";
      case BINARY -> isPostgres() ? "BYTEA" : isKnown() ? "VARBINARY" : "BLOB";
      case TIME -> "TIME" + fraction;
      case TIMESTAMP -> "TIMESTAMP" + fraction;
      case TIMESTAMP_TZ -> "TIMESTAMP" + fraction + " WITH TIME ZONE";
      default -> product == Product.H2 ? "VARCHAR" : "TEXT";
    };
  }
}
