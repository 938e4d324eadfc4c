package dev.fletch.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersTest extends ConnectedTest {
  private interface Setter {
    void bind(PreparedStatement prepared) throws SQLException;
  }

  private void assertFinds(DataType type, Object stored, Setter... setters) throws SQLException {
    table("t", type, stored, null);
    try (PreparedStatement prepared = connection.prepareStatement("select v from t where v = ?")) {
      for (Setter setter : setters) {
        setter.bind(prepared);
        assertThat(column(prepared.executeQuery(), "v"))
            .as("setter %d", List.of(setters).indexOf(setter))
            .hasSize(1);
      }
      prepared.setNull(1, Types.OTHER);
      assertThat(column(prepared.executeQuery(), "v")).isEmpty();
    }
  }

  @Test
  void numbersTextAndBytesBindInEveryForm() throws SQLException {
    assertFinds(
        DataType.INTEGER,
        7,
        p -> p.setByte(1, (byte) 7),
        p -> p.setLong(1, 7),
        p -> p.setDouble(1, 7),
        p -> p.setString(1, "7"),
        p -> p.setBigDecimal(1, new BigDecimal("7.00")),
        p -> p.setObject(1, BigInteger.valueOf(7)),
        p -> p.setObject(1, "7", JDBCType.SMALLINT),
        p -> p.setObject(1, 6.5, Types.DECIMAL, 0));
    assertFinds(
        DataType.TEXT,
        "7'",
        p -> p.setNString(1, "7'"),
        p -> p.setCharacterStream(1, new StringReader("7'x"), 2),
        p -> p.setClob(1, new StringReader("7'")),
        p -> p.setAsciiStream(1, new ByteArrayInputStream(new byte[] {55, 39})));
    assertFinds(
        DataType.BINARY,
        new byte[] {1},
        p -> p.setBytes(1, new byte[] {1}),
        p -> p.setBinaryStream(1, new ByteArrayInputStream(new byte[] {1, 2}), 1L));
    assertFinds(
        DataType.BOOLEAN, true, p -> p.setBoolean(1, true), p -> p.setObject(1, 1, Types.BIT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "America/New_York", "Asia/Kathmandu"})
  void timesBindAlikeInAnyJvmZone(String zone) throws SQLException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      Calendar utc = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
      LocalDate old = LocalDate.of(1500, 1, 1);
      assertFinds(
          DataType.DATE,
          old,
          p -> p.setDate(1, Date.valueOf(old)),
          p -> p.setObject(1, old),
          p -> p.setObject(1, "1500-01-01", Types.DATE));
      assertFinds(
          DataType.TIME,
          LocalTime.NOON,
          p -> p.setTime(1, Time.valueOf("12:00:00")),
          p -> p.setTime(1, new Time(43_200_000), utc));
      LocalDateTime inGap = LocalDateTime.parse("2024-03-10T02:30:00.123456789");
      assertFinds(
          DataType.TIMESTAMP_NANOS,
          inGap,
          p -> p.setObject(1, inGap),
          p -> p.setTimestamp(1, Timestamp.from(inGap.toInstant(ZoneOffset.UTC)), utc));
      assertFinds(
          DataType.TIMESTAMP,
          old.atTime(1, 2),
          p -> p.setTimestamp(1, Timestamp.valueOf(old.atTime(1, 2))));
      Instant inOverlap = Instant.parse("2024-11-03T05:30:00Z");
      assertFinds(
          DataType.TIMESTAMP_TZ,
          inOverlap,
          p -> p.setTimestamp(1, Timestamp.from(inOverlap)),
          p -> p.setObject(1, inOverlap),
          p -> p.setObject(1, Timestamp.from(inOverlap), Types.TIMESTAMP),
          p -> p.setObject(1, inOverlap.atOffset(ZoneOffset.ofHours(3))));
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void metadataIsKnownBeforeExecution() throws SQLException {
    table("t", DataType.decimal(9, 2));
    PreparedStatement prepared =
        connection.prepareStatement("select v as price from t where v > ?");
    ResultSetMetaData columns = prepared.getMetaData();
    assertThat(List.of(columns.getColumnLabel(1), columns.getPrecision(1), columns.getScale(1)))
        .containsExactly("price", 9, 2);
    ParameterMetaData parameters = prepared.getParameterMetaData();
    assertThat(List.of(parameters.getParameterCount(), parameters.getParameterType(1)))
        .containsExactly(1, Types.DECIMAL);
  }

  @Test
  void mistakesAreNamed() throws SQLException {
    numbers("t", 1);
    PreparedStatement prepared = connection.prepareStatement("select v from t where v > ?");
    assertState("07001", prepared::executeQuery);
    assertState("07009", () -> prepared.setInt(2, 0));
    assertState("42804", () -> prepared.setObject(1, new Object()));
    assertState("22003", () -> prepared.setObject(1, 300, Types.TINYINT));
    assertState("22003", () -> prepared.setBigDecimal(1, new BigDecimal("1e999999999")));
    assertState("22023", () -> prepared.setCharacterStream(1, new StringReader("a"), 2));
    assertState("07005", () -> prepared.executeQuery("select 1"));
    prepared.setInt(1, 0);
    prepared.clearParameters();
    assertState("07001", prepared::executeQuery);
    assertState("42P01", () -> connection.prepareStatement("select * from absent"));
  }
}
