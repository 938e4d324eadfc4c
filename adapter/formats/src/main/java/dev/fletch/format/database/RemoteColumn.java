package dev.fletch.format.database;

import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A column of a database, with the type that it has here. */
record RemoteColumn(Field field, Form form) {
  /** How the values here relate to those there, which decides what the database may compare. */
  enum Form {
    /** They are the same values. */
    SAME,
    /** Text of a fixed length, whose trailing blanks are dropped. */
    PADDED,
    /** Numbers that may have more digits than a decimal holds. */
    ROUNDED,
    /** Values of another type, as the driver's text for them. */
    PRINTED
  }

  /** The scale for a number that declares none. It leaves 20 digits before the point. */
  private static final int OPEN_SCALE = 18;

  private static final int UNSIGNED_LONG_DIGITS = 20;

  static List<RemoteColumn> all(ResultSetMetaData metaData, Dialect dialect) throws SQLException {
    List<RemoteColumn> columns = new ArrayList<>();
    for (int i = 1; i <= metaData.getColumnCount(); i++) {
      columns.add(of(metaData, i, dialect));
    }
    return columns;
  }

  private static RemoteColumn of(ResultSetMetaData metaData, int column, Dialect dialect)
      throws SQLException {
    String name = metaData.getColumnLabel(column);
    String typeName = String.valueOf(metaData.getColumnTypeName(column)).toLowerCase(Locale.ROOT);
    int code =
        switch (typeName) {
          case "uuid", "timetz" -> Types.OTHER;
          case "money" -> dialect.isPostgres() ? Types.OTHER : metaData.getColumnType(column);
          case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
          default -> metaData.getColumnType(column);
        };
    if (code == Types.NUMERIC || code == Types.DECIMAL) {
      return decimal(
          name,
          typeName.equals("decfloat") ? 0 : metaData.getPrecision(column),
          metaData.getScale(column));
    } else if (code == Types.CHAR || code == Types.NCHAR) {
      return text(name, Form.PADDED);
    } else if (code == Types.VARCHAR || code == Types.NVARCHAR) {
      // PostgreSQL reports an enum as VARCHAR too.
      boolean plain =
          !dialect.isPostgres() || typeName.equals("text") || typeName.equals("varchar");
      return text(name, plain ? Form.SAME : Form.PRINTED);
    }
    DataType type = typeOf(dialect.isKnown() ? code : widest(code), metaData, column);
    return type == null
        ? text(name, Form.PRINTED)
        : new RemoteColumn(new Field(name, type), Form.SAME);
  }

  /** Some databases keep 64 bits whatever a column declares, and their getters cut in silence. */
  private static int widest(int code) {
    return switch (code) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Types.BIGINT;
      case Types.REAL -> Types.DOUBLE;
      default -> code;
    };
  }

  private static @Nullable DataType typeOf(int code, ResultSetMetaData metaData, int column)
      throws SQLException {
    return switch (code) {
      case Types.BOOLEAN -> DataType.BOOLEAN;
      case Types.BIT ->
          metaData.getPrecision(column) == 1 && !"bit".equals(metaData.getColumnTypeName(column))
              ? DataType.BOOLEAN
              : null;
      case Types.TINYINT -> DataType.TINYINT;
      case Types.SMALLINT -> DataType.SMALLINT;
      case Types.INTEGER -> DataType.INTEGER;
      case Types.BIGINT ->
          metaData.isSigned(column) ? DataType.BIGINT : DataType.decimal(UNSIGNED_LONG_DIGITS, 0);
      case Types.REAL -> DataType.REAL;
      case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> DataType.BINARY;
      case Types.DATE -> DataType.DATE;
      case Types.TIME -> DataType.TIME;
      case Types.TIMESTAMP ->
          metaData.getScale(column) > 6 ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          metaData.getScale(column) > 6 ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
      default -> null;
    };
  }

  private static RemoteColumn decimal(String name, int precision, int scale) {
    boolean declared = precision > 0 && scale >= 0 && scale <= precision;
    if (declared && precision <= DataType.MAX_DECIMAL_DIGITS) {
      return new RemoteColumn(new Field(name, DataType.decimal(precision, scale)), Form.SAME);
    }
    int kept = declared ? Math.min(scale, OPEN_SCALE) : OPEN_SCALE;
    return new RemoteColumn(
        new Field(name, DataType.decimal(DataType.MAX_DECIMAL_DIGITS, kept)), Form.ROUNDED);
  }

  private static RemoteColumn text(String name, Form form) {
    return new RemoteColumn(new Field(name, DataType.TEXT), form);
  }

  String name() {
    return field.name();
  }

  DataType type() {
    return field.type();
  }
}
