package dev.fletch.tpch;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;

/** Generates the tables, with keys as 64-bit integers and money as {@code DECIMAL(15, 2)}. */
public final class TpchData {
  private TpchData() {}

  /** Has DuckDB write a Parquet file for each table. The generator needs 400 MB of heap. */
  public static void writeParquet(Path folder, double scale) throws IOException, SQLException {
    Files.createDirectories(folder);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      for (TpchTable<?> table : TpchTable.getTables()) {
        Path text = folder.resolve(table.getTableName() + ".tbl");
        writeText(table, scale, text);
        statement.execute(
            """
            copy (from read_csv(%s, delim = '|', quote = '', header = false, auto_detect = false, columns = {%s}))
            to %s (format parquet, compression snappy, row_group_size 122880)
            """
                .formatted(
                    literal(text),
                    columns(table),
                    literal(folder.resolve(table.getTableName() + ".parquet"))));
        Files.delete(text);
      }
    }
  }

  /** A path as a text literal of SQL. */
  public static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  private static void writeText(TpchTable<?> table, double scale, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
        String line = row.toLine();
        out.write(line, 0, line.length() - "|".length());
        out.write('\n');
      }
    }
  }

  private static String columns(TpchTable<?> table) {
    return table.getColumns().stream()
        .map(column -> column.getColumnName() + ": '" + sqlType(column) + "'")
        .collect(Collectors.joining(", "));
  }

  private static String sqlType(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DOUBLE -> "DECIMAL(15, 2)";
      case DATE -> "DATE";
      case VARCHAR -> "VARCHAR";
    };
  }
}
