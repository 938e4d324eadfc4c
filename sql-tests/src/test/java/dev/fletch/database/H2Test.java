package dev.fletch.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.pipeline.Pipeline;
import dev.fletch.source.Source;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class H2Test extends BuiltJarContract {
  @Override
  String url() {
    return "jdbc:h2:mem:contract;DB_CLOSE_DELAY=-1";
  }

  /** Only here, since H2 cannot cancel a lazy query. */
  @Override
  String streamingUrl() {
    return url() + ";LAZY_QUERY_EXECUTION=1";
  }

  @BeforeAll
  void createUser() throws SQLException {
    execute();
  }

  @Override
  String caseBlindText() {
    return "varchar_ignorecase";
  }

  @Override
  String endlessQuery() {
    return "select x + 0 as n from system_range(1, 1000000000000)";
  }

  @Override
  void dropConnections() throws SQLException {
    execute(
        "select max(abort_session(session_id)) from information_schema.sessions where session_id <> session_id()");
  }

  @Test
  void nanosecondsAndOtherTypesArrive() {
    Source source =
        database()
            .query(
                "select cast(timestamp '2024-01-01 00:00:00.123456789' as timestamp(9)) t, cast(-128 as tinyint) i,"
                    + " cast('123e4567-e89b-12d3-a456-426614174000' as uuid) u, cast(1.25 as decfloat) d, cast('long' as clob) c");
    assertThat(rows(Pipeline.from(source)))
        .containsExactly(
            List.of(
                LocalDateTime.parse("2024-01-01T00:00:00.123456789"),
                -128,
                "123e4567-e89b-12d3-a456-426614174000",
                new BigDecimal("1.250000000000000000"),
                "long"));
  }
}
