package dev.fletch.benchmark;

import dev.fletch.tpch.TpchArrowFile;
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
import java.util.Locale;

/** A folder of data files. It is made on first use, in a process of its own, and then kept. */
enum DataSet {
  PARQUET,
  ARROW,
  CSV,
  JSONL,
  /** {@code lineitem} at larger scales, cut off at 2 GB and at 5 GB. */
  LARGE;

  /** The file of {@link #LARGE} that holds the number of rows in its 2 GB table. */
  static final String TWO_GB_ROWS = "_two_gb.rows";

  private static final long GIGABYTE = 1_000_000_000L;

  /** Takes the name of a set and the folder that holds all sets, and makes the set. */
  public static void main(String[] arguments) throws IOException, SQLException {
    DataSet set = valueOf(arguments[0]);
    Path home = Path.of(arguments[1]);
    Path staging = Files.createDirectories(home.resolve(set.label() + ".partial"));
    set.write(staging, home);
    Files.move(staging, home.resolve(set.label()));
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  Path folder(Path home) throws IOException {
    Path folder = home.resolve(label());
    if (!Files.isDirectory(folder)) {
      System.err.println("Making " + folder);
      Child.run(
          Child.java(
              List.of("-Xmx2g", TpchArrowFile.JVM_FLAG),
              Child.CLASS_PATH,
              DataSet.class,
              name(),
              home.toString()));
    }
    return folder;
  }

  private void write(Path folder, Path home) throws IOException, SQLException {
    switch (this) {
      case PARQUET -> TpchData.writeParquet(folder, 1);
      case ARROW -> {
        for (TpchTable<?> table : TpchTable.getTables()) {
          TpchArrowFile.write(
              table, 1, Long.MAX_VALUE, folder.resolve(table.getTableName() + ".arrow"));
        }
      }
      case CSV -> copyOrders(home, "", folder.resolve("orders.csv"));
      case JSONL -> copyOrders(home, "limit 500000", folder.resolve("orders.jsonl"));
      case LARGE -> {
        long rows =
            TpchArrowFile.write(
                TpchTable.LINE_ITEM, 10, 2 * GIGABYTE, folder.resolve("two_gb.arrow"));
        Files.writeString(folder.resolve(TWO_GB_ROWS), Long.toString(rows));
        TpchArrowFile.write(TpchTable.LINE_ITEM, 10, 5 * GIGABYTE, folder.resolve("five_gb.arrow"));
      }
    }
  }

  private void copyOrders(Path home, String limit, Path file) throws IOException, SQLException {
    String orders = TpchData.literal(PARQUET.folder(home).resolve("orders.parquet"));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "copy (from %s %s) to %s (format %s)"
              .formatted(orders, limit, TpchData.literal(file), this == CSV ? "csv" : "json"));
    }
  }
}
