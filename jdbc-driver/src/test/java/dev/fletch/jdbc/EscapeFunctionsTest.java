package dev.fletch.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EscapeFunctionsTest extends ConnectedTest {
  /** A call of each function, and the answer that JDBC's definition of it gives. */
  private static final String CALLS =
      """
      ABS(-2) = 2
      ACOS(1) = 0
      ASIN(0) = 0
      ATAN(0) = 0
      ATAN2(0, 1) = 0
      CEILING(1.2) = 2
      COS(0) = 1
      COT(1) between 0.642 and 0.643
      DEGREES(1) between 57.29 and 57.3
      EXP(0) = 1
      FLOOR(-1.2) = -2
      LOG(10) between 2.302 and 2.303
      LOG10(100) = 2
      MOD(7, 4) = 3
      PI() between 3.14 and 3.15
      POWER(2, 3) = 8
      RADIANS(180) between 3.14 and 3.15
      RAND() between 0 and 1
      ROUND(1.25, 1) = 1.3
      SIGN(-5) = -1
      SIN(0) = 0
      SQRT(9) = 3
      TAN(0) = 0
      TRUNCATE(1.29, 1) = 1.2
      ASCII('A') = 65
      CHAR(65) = 'A'
      CHAR_LENGTH('é') = 1
      CHARACTER_LENGTH('é') = 1
      CONCAT('a', 'b') = 'ab'
      INSERT('abcd', 2, 2, 'x') = 'axd'
      LCASE('Ab') = 'ab'
      LEFT('abc', 2) = 'ab'
      LENGTH('ab  ') = 2
      LOCATE('b', 'abab') = 2
      LOCATE('b', 'abab', 3) = 4
      LTRIM(' a ') = 'a '
      OCTET_LENGTH('é') = 2
      POSITION('b' IN 'ab') = 2
      REPEAT('a', 2) = 'aa'
      REPLACE('aba', 'a', 'c') = 'cbc'
      RIGHT('abc', 2) = 'bc'
      RTRIM(' a ') = ' a'
      SPACE(2) = '  '
      SUBSTRING('abcd', 2, 2) = 'bc'
      UCASE('Ab') = 'AB'
      DATABASE() = 'fletch'
      IFNULL(null, 2) = 2
      CURDATE() = current_date
      CURRENT_DATE() = current_date
      CURTIME() is not null
      CURRENT_TIME() is not null
      CURRENT_TIMESTAMP() is not null
      DAYNAME({d '2024-02-04'}) = 'Sunday'
      DAYOFMONTH({d '2024-02-04'}) = 4
      DAYOFWEEK({d '2024-02-04'}) = 1
      DAYOFYEAR({d '2024-02-04'}) = 35
      EXTRACT(YEAR FROM {d '2024-02-04'}) = 2024
      HOUR({t '10:20:30'}) = 10
      MINUTE({t '10:20:30'}) = 20
      MONTH({d '2024-02-04'}) = 2
      MONTHNAME({d '2024-02-04'}) = 'February'
      NOW() is not null
      QUARTER({d '2024-04-04'}) = 2
      SECOND({ts '2024-01-01 10:20:30.5'}) = 30
      TIMESTAMPADD(SQL_TSI_DAY, 1, {ts '2024-01-31 10:00:00'}) = {ts '2024-02-01 10:00:00'}
      TIMESTAMPDIFF(SQL_TSI_HOUR, {ts '2024-01-01 10:00:00'}, {ts '2024-01-01 12:30:00'}) = 2
      WEEK({d '2024-01-10'}) = 2
      YEAR({d '2024-02-04'}) = 2024
      """;

  @Test
  void eachListedFunctionWorks() throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    String listed =
        String.join(
            ",",
            metaData.getNumericFunctions(),
            metaData.getStringFunctions(),
            metaData.getSystemFunctions(),
            metaData.getTimeDateFunctions());
    List<String> faults = new ArrayList<>();
    for (String line : CALLS.lines().toList()) {
      int end = line.lastIndexOf(')') + 1;
      try {
        String sql =
            "select {fn " + line.substring(0, end) + "}" + line.substring(end) + " as holds";
        if (!column(statement.executeQuery(sql), "holds").equals(List.of("true"))) {
          faults.add(line);
        }
      } catch (SQLException e) {
        faults.add(line + ": " + e.getMessage());
      }
    }
    assertThat(faults).isEmpty();
    assertThat(CALLS.lines().map(line -> line.substring(0, line.indexOf('('))).distinct())
        .containsExactlyInAnyOrder(listed.split(","));
  }

  @Test
  void eachClaimedConversionIsAccepted() throws SQLException {
    Map<String, Integer> types =
        Map.of(
            "BOOLEAN",
            Types.BOOLEAN,
            "TINYINT",
            Types.TINYINT,
            "BIGINT",
            Types.BIGINT,
            "DOUBLE",
            Types.DOUBLE,
            "DECIMAL",
            Types.DECIMAL,
            "VARCHAR",
            Types.VARCHAR,
            "VARBINARY",
            Types.VARBINARY,
            "DATE",
            Types.DATE,
            "TIME",
            Types.TIME,
            "TIMESTAMP",
            Types.TIMESTAMP);
    DatabaseMetaData metaData = connection.getMetaData();
    for (String from : types.keySet()) {
      for (String to : types.keySet()) {
        if (metaData.supportsConvert(types.get(from), types.get(to))) {
          ResultSet rows =
              statement.executeQuery(
                  "select {fn convert(cast(null as " + from + "), SQL_" + to + ")}");
          assertThat(rows.getMetaData().getColumnTypeName(1)).isEqualTo(to);
        }
      }
    }
    assertThat(metaData.supportsConvert(Types.VARCHAR, Types.DATE)).isTrue();
    assertThat(metaData.supportsConvert(Types.BOOLEAN, Types.DATE)).isFalse();
  }
}
