package dev.fletch.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.format.database.Database;
import dev.fletch.pipeline.Pipeline;
import dev.fletch.processor.FilterRows;
import dev.fletch.source.Pushdown;
import dev.fletch.source.Source;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB stands for the databases of whose rules Fletch assumes little. */
class OtherDatabaseTest {
  @Test
  void isReadInWideTypesAndSentOnlyPlainFilters(@TempDir Path folder) throws SQLException {
    String url = "jdbc:duckdb:" + folder.resolve("other.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("create table t (id int, word varchar collate nocase, seen timestamp)");
      statement.execute(
          "insert into t values (1, 'a', '2024-01-01 00:00:00.000001'), (2, 'A', null)");
    }
    Database other = Database.of("other", url, new Properties());
    Source table = other.table(null, "t");
    Expression word = new FieldRef("word");

    assertThat(other.tableNames(null)).containsExactly("t");
    assertThat(
            Stream.of(new FieldRef("id").gt(1), word.eq("a"), word.lt("a"), word.eq("é"))
                .map(table::pushdown))
        .containsExactly(Pushdown.EXACT, Pushdown.PRUNING, Pushdown.NONE, Pushdown.NONE);
    assertThat(DatabaseContract.rows(Pipeline.from(table).then(FilterRows.where(word.eq("a")))))
        .containsExactly(List.of(1L, "a", LocalDateTime.parse("2024-01-01T00:00:00.000001")));
  }
}
