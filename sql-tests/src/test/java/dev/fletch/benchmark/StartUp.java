package dev.fletch.benchmark;

import dev.fletch.harness.BuiltJar;
import dev.fletch.harness.Project;
import dev.fletch.tpch.TpchData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBDriver;

/** Times a new process up to the first row of a small file. */
final class StartUp {
  private static final String QUERY = "select n_name as name from %s where n_nationkey = 7";
  private static final String ANSWER = "GERMANY";

  private StartUp() {}

  static void run(Report report, Path home) throws IOException {
    String file = TpchData.literal(DataSet.PARQUET.folder(home).resolve("nation.parquet"));
    Map<String, List<String>> commands = new LinkedHashMap<>();
    commands.put(
        "DuckDB's driver, parquet",
        driver(Project.locationOf(DuckDBDriver.class), "jdbc:duckdb:", QUERY.formatted(file)));
    for (DataSet data : List.of(DataSet.ARROW, DataSet.PARQUET)) {
      String folder = data.folder(home).toString();
      String sql = QUERY.formatted("nation");
      commands.put(
          "Fletch's driver, " + data.label(),
          driver(BuiltJar.path(), "jdbc:fletch:" + folder, sql));
      commands.put(
          "./fletch, " + data.label(),
          List.of(Project.root().resolve("fletch").toString(), folder, "-e", sql));
    }
    Map<String, Timings> timings = new LinkedHashMap<>();
    for (int run = 0; run < Timings.WARM_UP_RUNS + Timings.MEASURED_RUNS; run++) {
      for (String name : commands.keySet()) {
        timings.computeIfAbsent(name, key -> new Timings()).add(millisToAnswer(commands.get(name)));
      }
    }
    double peer = timings.values().iterator().next().median();
    report.table("start", "process", "first row, ms", "ratio");
    timings.forEach(
        (name, times) ->
            report.row(name, Report.millis(times.median()), Report.ratio(times.median() / peer)));
  }

  private static List<String> driver(Path jar, String url, String sql) {
    return Child.java(List.of(), Child.classPathWith(jar), FirstRow.class, url, sql);
  }

  private static double millisToAnswer(List<String> command) throws IOException {
    long start = System.nanoTime();
    Process process = Child.start(command);
    boolean answered = process.inputReader().lines().anyMatch(line -> line.contains(ANSWER));
    long nanos = System.nanoTime() - start;
    Child.finish(process);
    if (!answered) {
      throw new IOException("No answer from " + command);
    }
    return nanos / 1e6;
  }
}
