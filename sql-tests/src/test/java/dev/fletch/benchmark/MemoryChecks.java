package dev.fletch.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** Queries over data far larger than the memory that they are given. */
final class MemoryChecks {
  private static final int ALL_ROWS = Integer.MAX_VALUE;
  private static final int FIRST_PAGE = 200;

  private final Report report;
  private final Path home;
  private final Predicate<String> chosen;

  private interface Check {
    Answer run() throws IOException, SQLException;
  }

  MemoryChecks(Report report, Path home, Predicate<String> chosen) {
    this.report = report;
    this.home = home;
    this.chosen = chosen;
  }

  void run() {
    report.table("memory: a new process with -Xmx256m and memoryLimit=256m", "check", "rows", "ms");
    check("stream-2gb", () -> large("two_gb", ALL_ROWS, rowsInTwoGigabytes()));
    check("first-200-of-5gb", () -> large("five_gb", FIRST_PAGE, FIRST_PAGE));
    check(
        "sort",
        () ->
            lineItem(
                "select * from lineitem order by l_extendedprice desc, l_orderkey, l_linenumber"));
    check(
        "group",
        () ->
            lineItem(
                "select l_orderkey, l_partkey, count(*), sum(l_quantity) from lineitem group by l_orderkey, l_partkey"));
  }

  private void check(String name, Check check) {
    if (chosen.test(name)) {
      try {
        Answer answer = check.run();
        report.row(name, Report.count(answer.rowCount()), Report.millis(answer.millis()));
      } catch (IOException | SQLException e) {
        report.failure(name, e);
      }
    }
  }

  private long rowsInTwoGigabytes() throws IOException {
    return Long.parseLong(
        Files.readString(DataSet.LARGE.folder(home).resolve(DataSet.TWO_GB_ROWS)));
  }

  private Answer large(String table, int mostRows, long expectedRows)
      throws IOException, SQLException {
    Path folder = DataSet.LARGE.folder(home);
    // No warm-up run brings a file that was made earlier into the operating system's cache.
    Files.copy(folder.resolve(table + ".arrow"), OutputStream.nullOutputStream());
    Answer answer = SmallHeap.query(folder, "select * from " + table, mostRows);
    if (answer.rowCount() != expectedRows) {
      throw new SQLException(answer.rowCount() + " rows in place of " + expectedRows);
    }
    return answer;
  }

  private Answer lineItem(String sql) throws IOException, SQLException {
    Answer answer = SmallHeap.query(DataSet.PARQUET.folder(home), sql, ALL_ROWS);
    try (Connection duckDb =
        DuckDbPeer.connect(DataSet.PARQUET, home, List.of(new Query("", sql)))) {
      Answer peer = Answer.of(duckDb, sql);
      answer.checkAgainst(peer);
      if (sql.contains("order by") && answer.sequence() != peer.sequence()) {
        throw new SQLException("The rows are in another order than DuckDB's");
      }
    }
    return answer;
  }
}
