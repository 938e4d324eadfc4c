package dev.fletch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** One connection that runs random queries, checks each answer, and abandons or cancels some. */
final class Client implements AutoCloseable {
  /** Cancelled, changed under the query, and caught half-written. */
  private static final Set<String> CLEAR_ERRORS = Set.of("57014", "40001", "XX001");

  private static final List<String> SUMMARIES =
      List.of(
          "select min(version), max(version), count(*), sum(n) from %s",
          "select min(low), max(high), sum(c), sum(s) from (select min(version) low, max(version) high, count(*) c, sum(n) s from %s group by label)",
          "select min(version), max(version), count(*), sum(r) from (select version, row_number() over (order by label, n) - 1 r from %s)",
          "select min(version), max(version), count(*), sum(n) from %s join generate_series(0, 60000) g(i) on n = i where label like 'v%%'");

  private final String url;
  private final Random random;
  private final ScheduledExecutorService canceller;
  private final Map<String, LongAdder> outcomes;
  private Connection connection;

  /** Its result stays open, half read, while later queries run and its file is replaced. */
  private Statement forgotten;

  Client(
      String url,
      Random random,
      ScheduledExecutorService canceller,
      Map<String, LongAdder> outcomes)
      throws SQLException {
    this.url = url;
    this.random = random;
    this.canceller = canceller;
    this.outcomes = outcomes;
    connect();
  }

  /** Runs some queries, goes on until the deadline, and gives their number. */
  int serve(int least, long deadline) throws SQLException {
    int done = 0;
    for (; done < least || System.nanoTime() - deadline < 0; done++) {
      runOne();
      if (random.nextInt(50) == 0) {
        connection.close();
        connect();
      }
    }
    forgotten.getMoreResults();
    return done;
  }

  /** Each version has one of these keys, so bounds that are remembered of another lose the row. */
  void findOneRow(String table) throws SQLException {
    long n = random.nextInt((int) ChangingFiles.rows(0));
    try (PreparedStatement query =
        connection.prepareStatement(
            "select version, label from " + table + " where k in (?, ?, ?)")) {
      for (int version = 0; version < ChangingFiles.VERSIONS; version++) {
        query.setLong(version + 1, ChangingFiles.key(version, n));
      }
      ResultSet row = query.executeQuery();
      assertThat(row.next()).isTrue();
      assertThat(row.getString(2)).isEqualTo(ChangingFiles.label(row.getLong(1), n));
      assertThat(row.next()).isFalse();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private void connect() throws SQLException {
    connection = DriverManager.getConnection(url);
    forgotten = connection.createStatement();
  }

  private void runOne() throws SQLException {
    String table = ChangingFiles.TABLES.get(random.nextInt(ChangingFiles.TABLES.size()));
    String all = "select version, n, label from " + table;
    try (Statement statement = connection.createStatement()) {
      if (random.nextInt(5) == 0) {
        canceller.schedule(() -> cancel(statement), random.nextInt(40), TimeUnit.MILLISECONDS);
      }
      switch (random.nextInt(8)) {
        case 0 -> readRows(forgotten.executeQuery(all), random.nextInt(20_000));
        case 1 -> readRows(statement.executeQuery(all), random.nextInt(20_000));
        case 2 -> readRows(statement.executeQuery("select * from " + table), Integer.MAX_VALUE);
        case 3 -> findOneRow(table);
        default ->
            checkSummary(
                statement.executeQuery(
                    SUMMARIES.get(random.nextInt(SUMMARIES.size())).formatted(table)));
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
