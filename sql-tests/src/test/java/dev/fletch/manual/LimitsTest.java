package dev.fletch.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fletch.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Goes past each limit of the manual. {@code -Dfletch.hugeLimits} includes the costly ones. */
class LimitsTest {
  static Stream<Limit> limits() {
    return Stream.concat(SqlLimits.all().stream(), FileLimits.all().stream());
  }

  @Test
  void eachRowOfTheTableHasItsCaseInOrder() throws IOException {
    List<String> rows =
        Files.readAllLines(Project.root().resolve("docs/limits.md")).stream()
            .filter(line -> line.startsWith("| "))
            .skip(1)
            .toList();

    assertThat(rows)
        .zipSatisfy(
            limits().toList(),
            (row, limit) ->
                assertThat(row)
                    .containsPattern(
                        Pattern.quote(limit.row()).replace(" | ", "\\E.* \\| \\Q")
                            + "(?![\\d,]\\d)"));
  }

  @ParameterizedTest
  @MethodSource("limits")
  void isRefused(Limit limit, @TempDir Path folder) throws Exception {
    assumeTrue(!limit.huge() || System.getProperty("fletch.hugeLimits") != null);
    String script = limit.setting().prepare(folder);
    String settings = limit.row().endsWith("`memoryLimit`") ? ";threads=1;memoryLimit=4m" : "";
    Path model = folder.resolve("_model.json");
    String location = Files.exists(model) ? "model=" + model : folder.toString();

    assertThatThrownBy(() -> run(location + ";exports=" + folder + settings, script))
        .isInstanceOfSatisfying(
            SQLException.class, error -> assertThat(error.getSQLState()).isEqualTo(limit.state()))
        .hasMessageContaining(limit.message());
  }

  private static void run(String location, String script) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:fletch:" + location);
        Statement statement = connection.createStatement()) {
      for (String sql : script.split(";", -1)) {
        ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
        while (rows != null && rows.next()) {
          rows.getObject(1);
        }
      }
    }
  }
}
