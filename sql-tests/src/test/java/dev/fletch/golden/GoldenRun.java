package dev.fletch.golden;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One run of a golden file, on a folder of its own that starts with the fixtures. */
final class GoldenRun implements AutoCloseable {
  private final Path folder;
  private final Mode mode;
  private final List<String> misses = new ArrayList<>();
  private final List<String> rewritten = new ArrayList<>();
  private Connection connection;

  GoldenRun(Path folder, Mode mode) throws SQLException {
    this.folder = folder;
    this.mode = mode;
    this.connection = connect("");
  }

  /** Each statement whose outcome is not the expected one, described. */
  List<String> misses() {
    return misses;
  }

  /** The file's lines, with the actual outcomes. */
  List<String> rewritten() {
    return rewritten;
  }

  void run(GoldenFile file) throws IOException, SQLException {
    for (GoldenFile.Step step : file.steps()) {
      rewritten.addAll(step.text());
      if (step instanceof GoldenFile.WriteFile write) {
        Fixtures.write(folder.resolve(write.name()), write.content());
      } else if (step instanceof GoldenFile.Connect connect) {
        connection.close();
        connection = connect(connect.settings());
      } else if (step instanceof GoldenFile.Execute execute) {
        execute(execute);
      }
    }
  }

  private Connection connect(String settings) throws SQLException {
    String location =
        settings.startsWith("model=")
            ? settings
            : folder + (settings.isEmpty() ? "" : ";" + settings);
    return DriverManager.getConnection(
        "jdbc:fletch:" + location.replace("$DATA", folder.toString()) + mode.settings());
  }

  private void execute(GoldenFile.Execute step) {
    List<String> actual =
        Outcome.of(connection, step.sql()).stream()
            .map(line -> line.replace(folder.toString(), "$DATA").stripTrailing())
            .toList();
    actual.forEach(line -> rewritten.add((GoldenFile.OUTCOME + " " + line).stripTrailing()));
    if (!essence(step, actual).equals(essence(step, step.expected()))) {
      misses.add(
          "line %d: %s\n-- expected\n%s\n-- actual\n%s"
              .formatted(
                  step.line(),
                  step.sql(),
                  String.join("\n", step.expected()),
                  String.join("\n", actual)));
    }
  }

  /** What must not vary. A mode may change a plan, and which of two bad values is met first. */
  private List<String> essence(GoldenFile.Execute step, List<String> outcome) {
    if (mode == Mode.DEFAULT || outcome.isEmpty()) {
      return outcome;
    }
    if (outcome.get(0).matches("error \\w{5}: .*")) {
      return List.of(outcome.get(0).substring(0, outcome.get(0).indexOf(':')));
    }
    return Outcome.isPlan(step.sql()) ? List.of("a plan") : outcome;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
