package dev.fletch.benchmark;

import dev.fletch.tpch.TpchData;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** DuckDB with its defaults, over the same tables as Fletch. */
final class DuckDbPeer {
  private DuckDbPeer() {}

  /**
   * DuckDB reads no Arrow files, so it holds those of their tables that the queries name in memory.
   */
  static Connection connect(DataSet data, Path home, List<Query> queries)
      throws IOException, SQLException {
    DataSet files = data.peer();
    Connection connection = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = connection.createStatement()) {
      for (TpchTable<?> table : TpchTable.getTables()) {
        String name = table.getTableName();
        Path file = files.file(home, name);
        if (Files.exists(file)
            && queries.stream().anyMatch(query -> query.template().contains(name))) {
          statement.execute(
              "create %s %s as from %s"
                  .formatted(data == files ? "view" : "table", name, TpchData.literal(file)));
        }
      }
    }
    return connection;
  }
}
