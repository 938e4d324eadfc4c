package dev.fletch.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder mounted in a plain {@code jdbc:calcite:} connection. */
class StockCalciteTest {
  private Connection connection;

  @BeforeEach
  void mount(@TempDir Path folder) throws IOException, SQLException {
    Files.createDirectory(folder.resolve("data"));
    Files.writeString(
        folder.resolve("data/trips.csv"),
        """
        id,city,fare,taken
        1,Oslo,14.5,2025-01-15
        2,Lima,8.25,2025-02-01
        3,,31.75,
        """);
    Files.writeString(
        folder.resolve("model.json"),
        """
        {"version": "1.0", "defaultSchema": "files", "schemas": [
          {"name": "files", "type": "custom", "operand": {"directory": "data"},
           "factory": "dev.fletch.calcite.mount.FletchSchemaFactory"}]}
        """);
    connection =
        DriverManager.getConnection("jdbc:calcite:lex=JAVA;model=" + folder.resolve("model.json"));
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void fletchsRulesTakeTheFilterAndTheProjection() throws SQLException {
    String sql = "select city as town, taken from trips where fare > 10";

    assertThat(Answers.rows(connection, sql))
        .containsExactly(List.of("Oslo", "2025-01-15"), List.of("null", "null"));
    assertThat(Answers.plan(connection, "explain plan for " + sql))
        .startsWith("FletchToEnumerable")
        .containsSubsequence("FletchProject", "FletchFilter", "FletchScan");
  }

  @Test
  void rangesAndListsReachTheScan() throws SQLException {
    String sql = "select id from trips where id between 2 and 3 and city in ('Lima', 'Bergen')";

    assertThat(Answers.rows(connection, sql)).containsExactly(List.of("2"));
    assertThat(Answers.plan(connection, "explain plan for " + sql)).contains("FletchFilter");
  }

  @Test
  void calciteRunsTheRest() throws SQLException {
    assertThat(
            Answers.rows(
                connection,
                "select upper(a.city), count(*) from trips a join trips b on a.id < b.id group by upper(a.city) order by 1"))
        .containsExactly(List.of("LIMA", "1"), List.of("OSLO", "2"));
    try (PreparedStatement statement =
        connection.prepareStatement("select city from trips where id = ?")) {
      statement.setLong(1, 2);
      try (ResultSet result = statement.executeQuery()) {
        assertThat(result.next()).isTrue();
        assertThat(result.getString(1)).isEqualTo("Lima");
      }
    }
  }
}
