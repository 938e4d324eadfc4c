package dev.fletch.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
 * Times Fletch's readers against Spark's own in one local session. The two take turns, every cell
 * goes into a checksum, and the checksums must agree.
 */
final class ScanRace {
  private static final int WARM_UPS = 2;

  private ScanRace() {}

  /** Takes the benchmark's data folder, parquet or csv, the timed runs, and a pattern of names. */
  public static void main(String[] arguments) throws IOException {
    String format = arguments[1];
    int runs = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 5;
    String names = arguments.length > 3 ? arguments[3] : ".*";
    boolean csv = format.equals("csv");
    String table = csv ? "orders" : "lineitem";
    String file = Path.of(arguments[0], format, table + "." + format).toString();
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", "false")
            .getOrCreate()) {
      Dataset<Row> fletch = spark.read().format("fletch").load(file);
      // Spark is spared its own inference, which would read the whole file.
      DataFrameReader reader = spark.read().format(format).schema(fletch.schema());
      Dataset<Row> builtIn = (csv ? reader.option("header", true) : reader).load(file);
      fletch.createOrReplaceTempView("by_fletch");
      builtIn.createOrReplaceTempView("by_spark");
      List<Double> ratios = new ArrayList<>();
      System.out.println("| query | Fletch, ms | Spark, ms | ratio |\n|---|---|---|---|");
      for (Workload query : Workload.read(csv ? "text" : "scan")) {
        if (query.name().matches(names)) {
          ratios.add(race(spark, query, table, runs));
        }
      }
      double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
      System.out.printf(Locale.ROOT, "| geometric mean | | | %.2f |%n", mean);
    }
  }

  private static double race(SparkSession spark, Workload query, String table, int runs) {
    List<String> views = List.of("by_fletch", "by_spark");
    double[][] millis = new double[views.size()][WARM_UPS + runs];
    for (int run = 0; run < WARM_UPS + runs; run++) {
      Set<Row> answers = new HashSet<>();
      for (int side = 0; side < views.size(); side++) {
        String sql = query.sql(run).replace("from " + table, "from " + views.get(side));
        long start = System.nanoTime();
        answers.addAll(
            spark.sql("select count(*), bit_xor(xxhash64(*)) from (" + sql + ")").collectAsList());
        millis[side][run] = (System.nanoTime() - start) / 1e6;
      }
      if (answers.size() != 1) {
        throw new IllegalStateException(query.name() + " has two answers: " + answers);
      }
    }
    double own = median(millis[0]);
    double other = median(millis[1]);
    System.out.printf(
        Locale.ROOT, "| %s | %.0f | %.0f | %.2f |%n", query.name(), own, other, own / other);
    return own / other;
  }

  private static double median(double[] runs) {
    double[] timed = Arrays.stream(runs).skip(WARM_UPS).sorted().toArray();
    return (timed[(timed.length - 1) / 2] + timed[timed.length / 2]) / 2;
  }
}
