package dev.fletch.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadTest {
  /** The queries that run while an executor is killed: a scan, and one that shuffles. */
  private static final String KILLED =
      System.getProperty("fletch.spark.killed", "one-percent|by-supplier");

  @TempDir static Path root;
  private static SparkSession spark;
  private static Connection kept;

  @BeforeAll
  static void writeTables() throws Exception {
    Orders.write(root);
    Path model =
        Files.writeString(
            root.resolve("model.yaml"),
            "schemas:\n"
                + Orders.FORMATS.stream()
                    .map(format -> "  - {name: " + format + ", directory: " + format + "}\n")
                    .collect(Collectors.joining()));
    spark = Cluster.session("model", model);
    spark.conf().set("spark.sql.files.openCostInBytes", "1");
    // The driver drops its caches when its last connection closes, and would survey each file anew.
    kept = DriverManager.getConnection("jdbc:fletch:" + root);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    kept.close();
  }

  static Stream<Workload> queries() {
    return Stream.concat(Workload.read("scan").stream(), Workload.read("dashboard").stream());
  }

  @ParameterizedTest(name = "query {index}")
  @MethodSource("queries")
  void givesTheDriversAnswerInEveryFormat(Workload query) throws SQLException {
    assertDriversAnswers(List.of(query), Orders.FORMATS);
  }

  @Test
  void sharesOneFileAmongTasks() {
    for (String format : List.of("arrow", "parquet", "csv")) {
      assertThat(spark.table(format + ".lineitem").rdd().getNumPartitions())
          .as(format)
          .isEqualTo(2);
    }
  }

  @ParameterizedTest
  @FieldSource("dev.fletch.spark.Orders#FORMATS")
  void outlivesTheLossOfAnExecutor(String format) throws Exception {
    List<Workload> queries = queries().filter(query -> query.name().matches(KILLED)).toList();
    Path grave = root.resolve(format + ".killed");
    Cluster.awaitExecutors(spark);
    spark.udf().register("survives", new Crash(grave.toString()), DataTypes.BooleanType);
    spark.table(format + ".lineitem").where("survives(l_orderkey)").createTempView("lineitem");
    try {
      assertDriversAnswers(queries, List.of(format));
    } finally {
      spark.catalog().dropTempView("lineitem");
    }

    long killed = Long.parseLong(Files.readString(grave));
    assertThat(ProcessHandle.of(killed).filter(ProcessHandle::isAlive)).isEmpty();
  }

  /** Ends the first executor to be late in a scan as a kill would, and notes its process. */
  private record Crash(String grave) implements UDF1<Long, Boolean> {
    private static final long LATE_ORDER = 15_000;

    @Override
    public Boolean call(Long order) throws IOException {
      if (order > LATE_ORDER && new File(grave).createNewFile()) {
        Files.writeString(Path.of(grave), String.valueOf(ProcessHandle.current().pid()));
        Runtime.getRuntime().halt(137);
      }
      return true;
    }
  }

  /** A query's rows as text, each beside the names of the query and the format. */
  private static Dataset<Row> labelled(Workload query, String format) {
    spark.catalog().setCurrentDatabase(format);
    Dataset<Row> answer = spark.sql(query.sql(0));
    String cells =
        Arrays.stream(answer.columns())
            .map(column -> "coalesce(string(" + column + "), 'null')")
            .collect(Collectors.joining(", "));
    return answer.select(
        functions.lit(query.name() + " " + format),
        functions.expr("concat_ws('|', " + cells + ")"));
  }

  /** Runs all as one job, since a job costs more than these small queries do. */
  private static void assertDriversAnswers(List<Workload> queries, List<String> formats)
      throws SQLException {
    Map<String, List<String>> actual =
        queries.stream()
            .flatMap(query -> formats.stream().map(format -> labelled(query, format)))
            .reduce(Dataset::union)
            .orElseThrow()
            .collectAsList()
            .stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.getString(0),
                    Collectors.mapping(
                        row -> withoutTrailingZeros(row.getString(1)), Collectors.toList())));
    for (Workload query : queries) {
      for (String format : formats) {
        String label = query.name() + " " + format;
        List<String> expected = Cluster.driver(root.resolve(format).toString(), query.sql(0));
        assertThat(expected).as(label).isNotEmpty();
        assertThat(actual.getOrDefault(label, List.of()).stream().sorted().toList())
            .as(label)
            .isEqualTo(expected.stream().sorted().toList());
      }
    }
  }

  private static String withoutTrailingZeros(String row) {
    return row.replaceAll("\\.0+(?=\\||$)", "").replaceAll("(\\.\\d*[1-9])0+(?=\\||$)", "$1");
  }
}
