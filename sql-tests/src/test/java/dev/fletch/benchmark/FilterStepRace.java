package dev.fletch.benchmark;

import dev.fletch.audit.Job;
import dev.fletch.audit.Run;
import dev.fletch.expression.Expression;
import dev.fletch.store.disk.Disk;
import dev.fletch.tpch.TpchData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** One audited filter step over {@code lineitem}, against DuckDB writing the same two files. */
final class FilterStepRace {
  private static final int ROUNDS = 3;
  private static final int FIRST_LIMIT = 45;

  private FilterStepRace() {}

  static void run(Report report, Path home) throws IOException, SQLException {
    Path lineItem = DataSet.PARQUET.folder(home).resolve("lineitem.parquet");
    Path scratch = Files.createTempDirectory(home, "filter-step");
    report.table(
        "a filter step over lineitem, with -Xmx256m",
        "rows removed",
        "Fletch, ms",
        "DuckDB, ms",
        "ratio");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      for (int limit = FIRST_LIMIT; limit < FIRST_LIMIT + ROUNDS; limit++) {
        List<String> command =
            Child.java(
                List.of("-Xmx256m"),
                Child.CLASS_PATH,
                FilterStepRace.class,
                lineItem.toString(),
                scratch.toString(),
                Integer.toString(limit));
        String[] figures =
            new String(Child.run(command), StandardCharsets.UTF_8).strip().split(" ", -1);
        String copy =
            "copy (from "
                + TpchData.literal(lineItem)
                + " where l_quantity %s "
                + limit
                + ") to %s";
        long start = System.nanoTime();
        statement.execute(copy.formatted("<=", TpchData.literal(scratch.resolve("kept.parquet"))));
        long removed =
            statement.executeUpdate(
                copy.formatted(">", TpchData.literal(scratch.resolve("removed.parquet"))));
        double theirs = (System.nanoTime() - start) / 1e6;
        double ours = Double.parseDouble(figures[1]);
        if (removed != Long.parseLong(figures[0])) {
          report.failure(
              "filter step", new SQLException(figures[0] + " rows in place of " + removed));
        }
        report.row(
            Report.count(removed),
            Report.millis(ours),
            Report.millis(theirs),
            Report.ratio(ours / theirs));
      }
    } finally {
      Disk.delete(scratch);
    }
  }

  /** Takes the file, a base folder and a quantity; prints the rows removed and the step's time. */
  public static void main(String[] arguments) {
    Job job =
        new Job().baseFolder(Path.of(arguments[1])).addInput("lineitem", Path.of(arguments[0]));
    String copied = job.run().id();
    job.addFilter(
        "large",
        Expression.field("l_quantity").gt(Integer.parseInt(arguments[2])),
        List.of("lineitem"));
    long start = System.nanoTime();
    Run run = job.run(copied);
    System.out.println(
        run.counts("large").get("lineitem").rowsFiltered()
            + " "
            + (System.nanoTime() - start) / 1e6);
  }
}
