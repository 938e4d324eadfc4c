package dev.fletch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** One connection that runs random queries, checks each answer, and abandons or cancels some. */
record Client(
    Connection connection,
    Random random,
    ScheduledExecutorService canceller,
    Map<String, LongAdder> outcomes) {
  /** Cancelled, changed under the query, and caught half-written. */
  private static final Set<String> CLEAR_ERRORS = Set.of("57014", "40001", "XX001");

  private static final List<String> SUMMARIES =
      List.of(
          "select min(version), max(version), count(*), sum(n) from %s",
          "select min(low), max(high), sum(c), sum(s) from (select min(version) low, max(version) high, count(*) c, sum(n) s from %s group by label)",
          "select min(version), max(version), count(*), sum(r) from (select version, row_number() over (order by label, n) - 1 r from %s)",
          "select min(version), max(version), count(*), sum(n) from %s join generate_series(0, 60000) g(k) on n = k where label like 'v%%'");

  void runOne() throws SQLException {
    String table = ChangingFiles.TABLES.get(random.nextInt(ChangingFiles.TABLES.size()));
    try (Statement statement = connection.createStatement()) {
      Future<?> cancel =
          random.nextInt(5) == 0
              ? canceller.schedule(
                  () -> cancel(statement), random.nextInt(40), TimeUnit.MILLISECONDS)
              : null;
      if (random.nextInt(3) == 0) {
        readRows(
            statement.executeQuery("select version, n, label from " + table),
            random.nextBoolean() ? random.nextInt(20_000) : Integer.MAX_VALUE);
      } else {
        checkSummary(
            statement.executeQuery(
                SUMMARIES.get(random.nextInt(SUMMARIES.size())).formatted(table)));
      }
      if (cancel != null) {
        cancel.cancel(false);
      }
      count("right");
    } catch (SQLException e) {
      if (!CLEAR_ERRORS.contains(e.getSQLState())) {
        throw e;
      }
      count(e.getSQLState());
    }
  }

  private void count(String outcome) {
    outcomes.computeIfAbsent(outcome, unused -> new LongAdder()).increment();
  }

  private static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException e) {
      // The statement has finished and been closed.
    }
  }

  private static void checkSummary(ResultSet result) throws SQLException {
    assertThat(result.next()).isTrue();
    long rows = ChangingFiles.rows(result.getLong(1));
    assertThat(List.of(result.getLong(2), result.getLong(3), result.getLong(4)))
        .containsExactly(result.getLong(1), rows, rows * (rows - 1) / 2);
  }

  /** Leaves the result open for its statement to close. */
  private static void readRows(ResultSet result, int most) throws SQLException {
    long version = -1;
    int row = 0;
    for (; row < most && result.next(); row++) {
      version = row == 0 ? result.getLong(1) : version;
      if (result.getLong(1) != version
          || result.getLong(2) != row
          || !result.getString(3).equals(ChangingFiles.label(version, row))) {
        throw new AssertionError("Row " + row + " is not of version " + version);
      }
    }
    assertThat((long) row)
        .isEqualTo(most == Integer.MAX_VALUE ? ChangingFiles.rows(version) : most);
  }
}
