package dev.fletch.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.differential.QueryGenerator.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs seeded queries through Fletch and DuckDB, and shows each disagreement cut down. For a longer
 * run, set {@code fletch.differential.queries} and {@code fletch.differential.seed}, the first
 * seed.
 */
class DifferentialTest {
  private static final int QUERIES = Integer.getInteger("fletch.differential.queries", 300);
  private static final long FIRST_SEED = Long.getLong("fletch.differential.seed", 0);
  private static final int MOST_SHOWN = 12;

  /** Each query runs on two of these, so that it meets both formats. */
  private static final List<String> SETTINGS =
      List.of(
          "arrow",
          "parquet",
          "arrow;tuning=no-fusion,no-pruning",
          "parquet;tuning=no-fusion,no-pruning",
          "arrow;tuning=tiny-batches,colliding-hashes",
          "parquet;tuning=always-spill");

  private final Map<String, Connection> connections = new HashMap<>();
  private Connection duckDb;

  @BeforeEach
  void connect(@TempDir Path folder) throws IOException, SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    Tables.create(duckDb, folder);
    for (String setting : SETTINGS) {
      connections.put(
          setting, DriverManager.getConnection("jdbc:fletch:" + folder + "/" + setting));
    }
  }

  @AfterEach
  void disconnect() throws SQLException {
    duckDb.close();
    for (Connection connection : connections.values()) {
      connection.close();
    }
  }

  @Test
  void answersAreThoseOfDuckDb() {
    List<String> failures = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    int answered = 0;
    int withRows = 0;
    for (long seed = FIRST_SEED;
        seed < FIRST_SEED + QUERIES && failures.size() < MOST_SHOWN;
        seed++) {
      Query query = new QueryGenerator(seed).query();
      Optional<Answer> right = rightAnswer(query);
      if (right.isEmpty()) {
        continue;
      }
      answered++;
      withRows += right.get().rows().isEmpty() ? 0 : 1;
      int first = 2 * Math.floorMod(seed, SETTINGS.size() / 2);
      for (String setting : SETTINGS.subList(first, first + 2)) {
        Optional<String> fault = fault(query, setting, right.get());
        if (fault.isPresent()) {
          if (seen.add(fault.get())) {
            failures.add(
                "seed " + seed + " on " + setting + ": " + cutDown(query, setting, fault.get()));
            // A long run shows what it finds as it goes.
            System.out.println(failures.get(failures.size() - 1));
          }
          break;
        }
      }
    }
    assertThat(failures).withFailMessage(() -> String.join("\n", failures)).isEmpty();
    assertThat(answered).as("queries that DuckDB answers").isGreaterThanOrEqualTo(QUERIES * 9 / 10);
    assertThat(withRows).as("queries that give rows").isGreaterThanOrEqualTo(QUERIES / 2);
  }

  /** Nothing if DuckDB refuses the query, as it does some kinds of correlation. */
  private Optional<Answer> rightAnswer(Query query) {
    try {
      return Optional.of(Answer.of(duckDb, query.text().forDuckDb(), query.ordered()));
    } catch (SQLException e) {
      return Optional.empty();
    }
  }

  private Optional<String> fault(Query query, String setting, Answer right) {
    try {
      return Answer.of(connections.get(setting), query.text().forFletch(), query.ordered())
          .differenceFrom(right);
    } catch (SQLException e) {
      Throwable root = e;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      return Optional.of(
          e.getSQLState()
              + " "
              + root
              + " at "
              + Arrays.stream(root.getStackTrace()).limit(2).toList());
    }
  }

  /** Simplifies a query for as long as it goes on failing in the same way. */
  private String cutDown(Query query, String setting, String fault) {
    String kind = fault.substring(0, fault.indexOf(' '));
    Piece text = query.text();
    String last = fault;
    List<Piece> candidates = text.simpler().toList();
    // The search goes round from where it last succeeded, until a whole round finds nothing.
    for (int next = 0, misses = 0; misses < candidates.size(); ) {
      Query candidate = new Query(candidates.get(next % candidates.size()), query.ordered());
      Optional<String> still =
          rightAnswer(candidate).flatMap(right -> fault(candidate, setting, right));
      if (still.isPresent() && still.get().startsWith(kind)) {
        text = candidate.text();
        last = still.get();
        candidates = text.simpler().toList();
        misses = 0;
      } else {
        next++;
        misses++;
      }
    }
    return text.forFletch() + "\n    " + last;
  }
}
