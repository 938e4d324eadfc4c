package dev.fletch.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest {
  /** Spark's own relation over these is the oracle. */
  private static final String VALUES =
      """
      select id, cast(tiny as tinyint) tiny, whole, cast(d as double) d, cast(d as float) f,
        cast(money as decimal(9, 2)) money, cast(money as decimal(30, 4)) wide, s, cast(s as binary) b, flag,
        cast(day as date) day, cast(day as timestamp) zoned, cast(day as timestamp_ntz) plain,
        array(s, null) list, named_struct('x', whole, 'y', array(money)) nest, map(id, s) lookup
      from values
        (1, -128, 1L, '0.0', '1.50', 'a', true, '2024-02-29 10:00:00.123456'),
        (2, 0, 2L, '-0.0', '-1.50', 'A', false, '1969-12-31 23:59:59.999999'),
        (3, 127, 9223372036854775807L, 'NaN', '9999999.99', '5%_\\\\x', null, '1500-03-01 00:00:00'),
        (4, null, null, null, null, null, true, null),
        (5, 5, 5L, '0.1', '0', '😀', false, '9999-12-31 00:00:00'),
        (6, 6, -6L, '-Infinity', '0.01', 'ﬁ', true, '1970-01-01 00:00:00'),
        (7, 7, 7L, '7', '7', '', true, '2024-02-29 00:00:00')
        as t(id, tiny, whole, d, money, s, flag, day)""";

  private static final List<String> PUSHED =
      List.of(
          "tiny < 5",
          "whole >= 5",
          "not whole <=> 2",
          "whole in (1, 5, null)",
          "whole not in (1, 5)",
          "not (whole not in (1, null) and id > 1)",
          "id in (1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21)",
          "5 < whole",
          "whole is null or id = 1",
          "not (whole > 1 and flag)",
          "d = 0",
          "d > 1",
          "d = double('NaN')",
          "d < 0",
          "not d <= double('Infinity')",
          "d <=> double('-0.0')",
          "f <= float(0.1)",
          "money < 1.5",
          "wide <> 7",
          "money in (1.5, 0)",
          "s > 'ﬁ'",
          "S = 'A'",
          "s <> ''",
          "startswith(s, '5%_')",
          "endswith(s, '\\\\x')",
          "contains(s, '_')",
          "b < x'80'",
          "day < date '1582-10-15'",
          "zoned >= timestamp '1969-12-31 23:59:59.999999'",
          "plain = timestamp_ntz '2024-02-29 10:00:00.123456'",
          "nest is not null and flag");

  private static final List<String> KEPT =
      List.of(
          "s collate utf8_lcase = 'a'",
          "s like '5\\\\%\\\\_%'",
          "whole / 2 = 2.5",
          "d in (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)",
          "nest.x = 5",
          "cast(money as int) = 1",
          "s > cast(x'ff' as string)");

  @TempDir static Path folder;
  private static SparkSession spark;

  @BeforeAll
  static void writeTables() throws Exception {
    spark = Cluster.session("path", folder);
    spark.conf().set("spark.sql.datetime.java8API.enabled", "true");
    spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    spark.sql(VALUES).createTempView("expected");
    spark.table("expected").coalesce(1).write().parquet(folder.resolve("edges").toString());
    String rows =
        "copy (select i as id, mod(i * 7919, 200003) as code, 'line number ' || i as note from generate_series(1, 140000) as t(i)) to ";
    Cluster.driver(
        folder + ";exports=" + folder.resolve("_made"),
        rows + "'p.parquet' (row_group_rows '10000')",
        rows + "'a.arrow'",
        rows + "'c.csv'");
    for (String file : List.of("p.parquet", "a.arrow", "c.csv")) {
      Files.move(folder.resolve("_made").resolve(file), folder.resolve(file));
    }
  }

  @Test
  void valuesOfEveryTypeArriveUnchanged() {
    Dataset<Row> actual = spark.table("edges");

    assertThat(actual.schema().catalogString())
        .isEqualTo(spark.table("expected").schema().catalogString());
    assertThat(actual.toJSON().collectAsList())
        .isEqualTo(spark.table("expected").toJSON().collectAsList());
    assertThat(actual.queryExecution().executedPlan().toString()).contains("ColumnarToRow");
  }

  @Test
  void filtersKeepTheRowsThatSparkWould() {
    List<String> filters = Stream.concat(PUSHED.stream(), KEPT.stream()).toList();

    assertThat(Cluster.idsKept(spark.table("edges"), filters))
        .containsExactlyInAnyOrderElementsOf(Cluster.idsMarked(spark.table("expected"), filters));
  }

  @Test
  void pushesOnlyFiltersOfTheSameMeaning() {
    assertThat(PUSHED)
        .noneMatch(filter -> Cluster.sparkFilters(spark.table("edges").where(filter)));
    assertThat(KEPT).allMatch(filter -> Cluster.sparkFilters(spark.table("edges").where(filter)));
  }

  @Test
  void boundsColumnsAndLimitsNarrowTheScan() {
    Dataset<Row> query = spark.sql("select note from p where id > 135000 limit 2");

    assertThat(Cluster.plan(query))
        .contains("1 of their 14 pieces", "limit 2")
        .doesNotContain("code#");
    assertThat(Cluster.rows(query)).containsExactly("line number 135001", "line number 135002");
    assertThat(spark.table("c").count()).isEqualTo(140_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"p", "a", "c"})
  void indexesPrunePieces(String table) throws SQLException {
    String sql = "select id from " + table + " where code = " + 139_000L * 7919 % 200_003;
    assertThat(Cluster.plan(spark.sql(sql))).doesNotContain(" 1 of their");

    Cluster.driver(folder.toString(), "create index by_code_" + table + " on " + table + " (code)");

    assertThat(Cluster.plan(spark.sql(sql))).contains(" 1 of their");
    assertThat(Cluster.rows(spark.sql(sql))).containsExactly("139000");
  }

  @Test
  void statisticsReachThePlanner() {
    SparkSession costing = Cluster.session("path", folder);
    costing.conf().set("spark.sql.cbo.enabled", "true");

    assertThat(
            costing
                .table("p")
                .queryExecution()
                .optimizedPlan()
                .stats()
                .rowCount()
                .get()
                .longValue())
        .isEqualTo(140_000);
    Dataset<Row> few =
        costing.sql("select * from p where id + 0 > 0").where(functions.col("id").leq(10));
    assertThat(few.queryExecution().optimizedPlan().stats().rowCount().get().longValue())
        .isLessThanOrEqualTo(10_000);
    assertThat(
            costing.table("p").queryExecution().optimizedPlan().stats().attributeStats().isEmpty())
        .isFalse();
  }
}
