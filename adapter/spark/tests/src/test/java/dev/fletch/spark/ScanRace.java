package dev.fletch.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times the scan workload with Fletch's readers and with Spark's own, in one local session. The two
 * take turns, every cell goes into a checksum, and the checksums must agree.
 */
final class ScanRace {
  private static final int WARM_UPS = 2;
  private static final List<String> READERS = List.of("by_fletch", "by_spark");

  private ScanRace() {}

  /** Takes a Parquet or CSV file of line items, the timed rounds, and a pattern of query names. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    int rounds = WARM_UPS + (arguments.length > 1 ? Integer.parseInt(arguments[1]) : 5);
    String names = arguments.length > 2 ? arguments[2] : ".*";
    List<Workload> queries =
        Workload.read("scan").stream().filter(query -> query.name().matches(names)).toList();
    if (queries.isEmpty() || rounds <= WARM_UPS || !Files.isRegularFile(file)) {
      throw new IllegalArgumentException("Give a file, one round or more, and a query's name");
    }
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", "false")
            .getOrCreate()) {
      createViews(spark, file.toString());
      double[][][] millis = new double[queries.size()][READERS.size()][rounds];
      for (int round = 0; round < rounds; round++) {
        for (int query = 0; query < queries.size(); query++) {
          race(spark, queries.get(query), round, millis[query]);
        }
      }
      report(queries, millis);
    }
  }

  private static void createViews(SparkSession spark, String file) {
    Dataset<Row> fletch = spark.read().format("fletch").load(file);
    fletch.createOrReplaceTempView("by_fletch");
    // Spark is spared its own inference, which would read a whole CSV file.
    DataFrameReader own = spark.read().schema(fletch.schema());
    (file.endsWith(".csv") ? own.option("header", true).csv(file) : own.parquet(file))
        .createOrReplaceTempView("by_spark");
  }

  private static void race(SparkSession spark, Workload query, int round, double[][] millis) {
    Set<Row> answers = new HashSet<>();
    for (int turn = 0; turn < READERS.size(); turn++) {
      int reader = (round + turn) % READERS.size();
      String sql = query.sql(round).replace("from lineitem", "from " + READERS.get(reader));
      long start = System.nanoTime();
      answers.addAll(
          spark.sql("select count(*), bit_xor(xxhash64(*)) from (" + sql + ")").collectAsList());
      millis[reader][round] = (System.nanoTime() - start) / 1e6;
    }
    if (answers.size() != 1) {
      throw new IllegalStateException(query.name() + " has two answers: " + answers);
    }
  }

  private static void report(List<Workload> queries, double[][][] millis) {
    System.out.println("| query | Fletch, ms | Spark, ms | ratio |\n|---|---|---|---|");
    double logs = 0;
    for (int query = 0; query < queries.size(); query++) {
      double own = median(millis[query][0]);
      double other = median(millis[query][1]);
      logs += Math.log(own / other);
      System.out.printf(
          Locale.ROOT,
          "| %s | %.0f | %.0f | %.2f |%n",
          queries.get(query).name(),
          own,
          other,
          own / other);
    }
    System.out.printf(
        Locale.ROOT, "| geometric mean | | | %.2f |%n", Math.exp(logs / queries.size()));
  }

  private static double median(double[] rounds) {
    double[] timed = Arrays.stream(rounds).skip(WARM_UPS).sorted().toArray();
    return (timed[(timed.length - 1) / 2] + timed[timed.length / 2]) / 2;
  }
}
