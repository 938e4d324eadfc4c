package dev.fletch.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadTest {
  @TempDir static Path root;
  private static SparkSession spark;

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
  }

  static Stream<Workload> queries() {
    return Stream.concat(Workload.read("scan").stream(), Workload.read("dashboard").stream());
  }

  @ParameterizedTest(name = "query {index}")
  @MethodSource("queries")
  void givesTheDriversAnswerInEveryFormat(Workload query) throws SQLException {
    assertDriversAnswers(query, inEveryFormat(query));
  }

  @Test
  void sharesOneFileAmongTasks() {
    for (String format : List.of("arrow", "parquet", "csv")) {
      assertThat(spark.table(format + ".lineitem").rdd().getNumPartitions())
          .as(format)
          .isEqualTo(2);
    }
  }

  @Test
  void outlivesTheLossOfAnExecutor() throws Exception {
    List<Workload> queries =
        queries()
            .filter(query -> Set.of("one-percent", "join-part").contains(query.name()))
            .toList();
    Dataset<Row> both = inEveryFormat(queries.get(0)).union(inEveryFormat(queries.get(1)));
    Killer killer = new Killer();
    spark.sparkContext().addSparkListener(killer);
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
    try {
      assertDriversAnswers(queries, both);
      assertThat(killer.taskLost.await(30, TimeUnit.SECONDS))
          .as("a running task was lost")
          .isTrue();
    } finally {
      spark.sparkContext().removeSparkListener(killer);
      spark.conf().unset("spark.sql.autoBroadcastJoinThreshold");
    }
  }

  /** Kills the first executor to finish a task, which by then has been handed its next one. */
  private static final class Killer extends SparkListener {
    final CountDownLatch taskLost = new CountDownLatch(1);
    private final long since = System.currentTimeMillis();
    private boolean killed;

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
      if (end.reason() instanceof ExecutorLostFailure) {
        taskLost.countDown();
      } else if (!killed && end.taskInfo().launchTime() > since) {
        killed = true;
        String flag = "--executor-id " + end.taskInfo().executorId() + " ";
        ProcessHandle.current()
            .children()
            .filter(child -> child.info().commandLine().orElse("").contains(flag))
            .forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  /**
   * One job for all formats, whose rows are text that starts with the query's and format's name.
   */
  private static Dataset<Row> inEveryFormat(Workload query) {
    return Orders.FORMATS.stream()
        .map(
            format -> {
              spark.sql("use " + format);
              Dataset<Row> answer = spark.sql(query.sql(0));
              String cells =
                  Arrays.stream(answer.columns())
                      .map(column -> "coalesce(string(" + column + "), 'null')")
                      .collect(Collectors.joining(", "));
              return answer
                  .select(functions.expr("concat_ws('|', " + cells + ")").as("cells"))
                  .select(functions.lit(query.name() + " " + format), functions.col("cells"));
            })
        .reduce(Dataset::union)
        .orElseThrow();
  }

  private static void assertDriversAnswers(Workload query, Dataset<Row> answers)
      throws SQLException {
    assertDriversAnswers(List.of(query), answers);
  }

  private static void assertDriversAnswers(List<Workload> queries, Dataset<Row> answers)
      throws SQLException {
    Map<String, List<String>> actual =
        answers.collectAsList().stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.getString(0),
                    Collectors.mapping(
                        row -> withoutTrailingZeros(row.getString(1)), Collectors.toList())));
    for (Workload query : queries) {
      for (String format : Orders.FORMATS) {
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
