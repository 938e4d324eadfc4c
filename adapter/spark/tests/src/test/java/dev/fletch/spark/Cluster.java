package dev.fletch.spark;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** One standalone cluster for all tests: two executor processes that are sent the shaded jars. */
final class Cluster {
  private static final String MOUNT = "fs.viewfs.mounttable.remote.link./files";
  private static final long START_MILLIS = 600_000;

  /** Not UTC, in which a wall clock that is mistaken for an instant would come out right. */
  private static final String JVM_ZONE = "America/New_York";

  private static final SparkSession SPARK = start();

  private Cluster() {}

  /** A session with settings and views of its own. */
  static SparkSession session() {
    SparkSession session = SPARK.newSession();
    SparkSession.setActiveSession(session);
    return session;
  }

  /** A session whose current catalog is a Fletch catalog with this option. */
  static SparkSession session(String option, Object location) {
    SparkSession session = session();
    session.conf().set("spark.sql.catalog.files", "dev.fletch.spark.FletchCatalog");
    session.conf().set("spark.sql.catalog.files." + option, location.toString());
    session.sql("use files");
    return session;
  }

  /** The URI of a folder on a Hadoop file system that only this session's settings describe. */
  static String mount(SparkSession session, Path folder) {
    session.conf().set(MOUNT, folder.toUri().toString());
    session.conf().set("fs.viewfs.impl.disable.cache", "true");
    return "viewfs://remote/files";
  }

  /** Runs statements through Fletch's own driver, and gives the rows of the last query. */
  static List<String> driver(String location, String... statements) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:fletch:" + location);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        if (statement.execute(sql)) {
          rows.clear();
          ResultSet result = statement.getResultSet();
          while (result.next()) {
            StringJoiner row = new StringJoiner("|");
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
              row.add(text(result.getObject(column)));
            }
            rows.add(row.toString());
          }
        }
      }
    }
    return rows;
  }

  /** The rows in the form that {@link #driver} gives. */
  static List<String> rows(Dataset<Row> query) {
    return query.collectAsList().stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(column -> text(row.get(column)))
                    .collect(Collectors.joining("|")))
        .toList();
  }

  static String plan(Dataset<Row> query) {
    return query.queryExecution().sparkPlan().toString();
  }

  /** Whether Spark applies any of a query's filters itself. */
  static boolean sparkFilters(Dataset<Row> query) {
    return Pattern.compile("(?m)(^| )Filter ").matcher(plan(query)).find();
  }

  /** Each filter beside the ids of the rows that it keeps, from one job. */
  static List<String> idsKept(Dataset<Row> table, List<String> filters) {
    return rows(
        filters.stream()
            .map(filter -> table.where(filter).select(functions.lit(filter), functions.col("id")))
            .reduce(Dataset::union)
            .orElseThrow());
  }

  /** The oracle of {@link #idsKept}: Spark computes the filters as columns of a plain scan. */
  static List<String> idsMarked(Dataset<Row> table, List<String> filters) {
    List<String> kept = new ArrayList<>();
    String[] columns = Stream.concat(filters.stream(), Stream.of("id")).toArray(String[]::new);
    for (Row row : table.selectExpr(columns).collectAsList()) {
      for (int i = 0; i < filters.size(); i++) {
        if (Boolean.TRUE.equals(row.get(i))) {
          kept.add(filters.get(i) + "|" + row.get(filters.size()));
        }
      }
    }
    return kept;
  }

  private static String text(Object value) {
    if (value instanceof Timestamp timestamp) {
      return timestamp.toInstant().toString();
    }
    return value instanceof BigDecimal number
        ? number.stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  private static SparkSession start() {
    String jars =
        Arrays.stream(System.getProperty("java.class.path").split(java.io.File.pathSeparator))
            .filter(jar -> jar.endsWith("fletch-spark.jar") || jar.endsWith("fletch-jdbc.jar"))
            .collect(Collectors.joining(","));
    TimeZone.setDefault(TimeZone.getTimeZone(JVM_ZONE));
    SparkSession spark =
        SparkSession.builder()
            .master("local-cluster[2,1,1024]")
            .config("spark.jars", jars)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.master.rest.enabled", "false")
            .config(
                "spark.executor.extraJavaOptions",
                "-ea:dev.fletch... -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone="
                    + JVM_ZONE)
            .config(
                "spark.executor.extraClassPath",
                Path.of("target/test-classes").toAbsolutePath().toString())
            .config("spark.network.timeout", "600s")
            .config("spark.worker.timeout", "600")
            .config("spark.shuffle.io.maxRetries", "0")
            .config("spark.sql.broadcastTimeout", "-1")
            .config("spark.locality.wait", "0")
            .config("spark.sql.adaptive.enabled", "false")
            .config("spark.sql.artifact.isolation.enabled", "false")
            .config("spark.sql.maxMetadataStringLength", "10000")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .getOrCreate();
    awaitExecutors(spark);
    return spark;
  }

  /** Waits until two executors have joined the driver, which Spark lists with them. */
  static void awaitExecutors(SparkSession spark) {
    long deadline = System.currentTimeMillis() + START_MILLIS;
    while (spark.sparkContext().statusTracker().getExecutorInfos().length < 3) {
      if (System.currentTimeMillis() > deadline) {
        spark.stop();
        throw new IllegalStateException(
            "The executors did not start; see " + System.getenv("SPARK_HOME") + "/work");
      }
      LockSupport.parkNanos(100_000_000);
    }
  }
}
