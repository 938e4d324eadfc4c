package dev.fletch.cases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A query and its answer.
 *
 * @param expected the rows, or the single line {@code error: word, word}
 */
record Case(String title, String sql, List<String> expected) {
  private static final String ERROR = "error:";

  /** Reads cases of the form: comment, query, {@code ----}, rows, blank line. */
  static List<Case> readAll(Path file) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (String block : Files.readString(file).strip().split("\n{2,}")) {
      List<String> lines = List.of(block.split("\n"));
      int rule = lines.indexOf("----");
      if (rule < 0) {
        throw new IOException(file + " has a case without the line ----: " + block);
      }
      String sql =
          lines.subList(0, rule).stream()
              .filter(line -> !line.startsWith("#"))
              .collect(Collectors.joining("\n"));
      String title =
          block.startsWith("#")
              ? lines.get(0).substring(1).strip()
              : "…" + sql.substring(Math.max(0, sql.length() - 60));
      cases.add(new Case(title, sql, lines.subList(rule + 1, lines.size())));
    }
    return cases;
  }

  /** Runs the query, and describes how its outcome differs from the answer. */
  Optional<String> miss(Connection connection) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = CaseRows.read(result);
      return rows.equals(expected) ? Optional.empty() : describe(String.join("\n", rows));
    } catch (SQLException e) {
      return expects(e) ? Optional.empty() : describe(ERROR + " " + e.getMessage());
    }
  }

  private boolean expects(SQLException error) {
    if (expected.size() != 1 || !expected.get(0).startsWith(ERROR)) {
      return false;
    }
    String message = String.valueOf(error.getMessage()).toLowerCase(Locale.ROOT);
    String words = expected.get(0).substring(ERROR.length()).toLowerCase(Locale.ROOT);
    return Arrays.stream(words.split(",")).map(String::strip).allMatch(message::contains);
  }

  private Optional<String> describe(String actual) {
    return Optional.of(
        "%s\n-- expected\n%s\n-- actual\n%s".formatted(sql, String.join("\n", expected), actual));
  }
}
