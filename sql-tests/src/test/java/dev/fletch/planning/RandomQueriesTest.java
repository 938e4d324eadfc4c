package dev.fletch.planning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.batch.Batch;
import dev.fletch.calcite.api.Session;
import dev.fletch.scan.MemorySource;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random joins and subqueries give DuckDB's rows. {@code -Dqueries=N} tries more of them. */
class RandomQueriesTest {
  private static final int FIRST_SEED = Integer.getInteger("seed", 0);
  private static final int QUERIES = Integer.getInteger("queries", 150);

  @TempDir Path folder;

  @Test
  void agreeWithDuckDb() throws SQLException {
    List<String> disagreements = new ArrayList<>();
    int compared = 0;
    try (Connection fletch = DriverManager.getConnection("jdbc:fletch:" + folder);
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      fill(fletch, duckDb);
      for (int seed = FIRST_SEED; seed < FIRST_SEED + QUERIES; seed++) {
        String sql = new RandomQueries(seed * 7919L).query();
        String expected = outcome(duckDb, sql);
        // DuckDB refuses a few forms, such as an outer join on a correlated input.
        if (expected.startsWith("[")) {
          compared++;
          String actual = outcome(fletch, sql);
          if (!actual.equals(expected)) {
            disagreements.add(
                "seed "
                    + seed
                    + ": "
                    + sql
                    + "\n  DuckDB "
                    + expected
                    + "\n  Fletch "
                    + actual
                    + "\n");
          }
        }
      }
    }
    disagreements.sort(Comparator.comparingInt(String::length));
    assertThat(disagreements).isEmpty();
    assertThat(compared).isGreaterThan(QUERIES * 3 / 4);
  }

  private static String outcome(Connection connection, String sql) {
    try {
      return Answers.rows(connection, sql).stream()
          .map(Object::toString)
          .sorted()
          .toList()
          .toString();
    } catch (SQLException e) {
      return "error: " + e.getMessage() + " " + e.getCause();
    }
  }

  /** The tables have 0, 3, 6 and 9 rows of small numbers and nulls. */
  private static void fill(Connection fletch, Connection duckDb) throws SQLException {
    Random random = new Random(1);
    Schema schema =
        new Schema(
            Stream.of("a", "b", "c").map(name -> new Field(name, DataType.INTEGER)).toList());
    try (Statement statement = duckDb.createStatement()) {
      statement.execute("set threads = 1");
      for (String table : RandomQueries.TABLES) {
        statement.execute("create table " + table + " (a integer, b integer, c integer)");
        List<List<Integer>> rows = new ArrayList<>();
        while (rows.size() < 3 * RandomQueries.TABLES.indexOf(table)) {
          List<Integer> row =
              random.ints(3, -1, 4).mapToObj(value -> value < 0 ? null : value).toList();
          rows.add(row);
          statement.execute(
              "insert into "
                  + table
                  + " values "
                  + row.toString().replace('[', '(').replace(']', ')'));
        }
        fletch.unwrap(Session.class).register(table, new MemorySource(Batch.of(schema, rows)));
      }
    }
  }
}
