package dev.fletch.cases;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes rows the way that case files do. */
final class CaseRows {
  private static final MathContext FLOATING_DIGITS = new MathContext(10, RoundingMode.HALF_EVEN);

  private CaseRows() {}

  static List<String> read(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        boolean isNull = result.getObject(column) == null;
        row.add(isNull ? "NULL" : cell(result, column, columns.getColumnType(column)));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  private static String cell(ResultSet result, int column, int type) throws SQLException {
    return switch (type) {
      case Types.DECIMAL, Types.NUMERIC -> plain(result.getBigDecimal(column));
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> floating(result.getDouble(column));
      case Types.DATE -> result.getObject(column, LocalDate.class).toString();
      case Types.TIME -> result.getObject(column, LocalTime.class).toString();
      case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class).toString();
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          result.getObject(column, OffsetDateTime.class).toInstant().toString();
      default -> result.getString(column).replace("\n", "\\n");
    };
  }

  private static String floating(double value) {
    return Double.isFinite(value)
        ? plain(new BigDecimal(value, FLOATING_DIGITS))
        : Double.toString(value);
  }

  private static String plain(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}
