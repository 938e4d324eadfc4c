package dev.fletch.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcSourceTest {
  @TempDir static Path folder;
  private final SparkSession spark = Cluster.session("path", folder);

  @BeforeAll
  static void writeTable() throws SQLException {
    Cluster.driver(
        folder.toString(),
        """
        create table kinds as select i as id, cast(i as tinyint) as tiny, cast(i as smallint) as small,
          cast(i as integer) as whole, cast(i * 0.1 as real) as f, cast(i * 0.1 as double) as d,
          cast(i * 1.25 as decimal(9, 2)) as money, cast(i * 1.25 as decimal(38, 10)) as wide,
          nullif('O''Hara ' || i, 'O''Hara 3') as name, mod(i, 2) = 0 as flag, x'00ff' as bytes,
          date '2024-02-25' + cast(i as integer) as due,
          timestamp '2024-03-01 10:00:00.123456' as plain,
          cast('2024-03-01 10:00:00.123456+02:00' as timestamp with time zone) as zoned,
          time '12:30:00' as clock
        from generate_series(1, 20) as t(i)""");
  }

  @Test
  void givesTheTypesAndValuesOfTheDataSource() {
    Dataset<Row> direct = spark.table("kinds");

    assertThat(jdbc().load().schema().catalogString()).isEqualTo(direct.schema().catalogString());
    assertThat(jdbc().load().toJSON().collectAsList())
        .hasSize(20)
        .isEqualTo(direct.toJSON().collectAsList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,5,15", "due,2024-02-28,2024-03-12"})
  void readsInPartitions(String range) {
    String[] parts = range.split(",");

    Dataset<Row> rows =
        jdbc()
            .option("partitionColumn", parts[0])
            .option("lowerBound", parts[1])
            .option("upperBound", parts[2])
            .option("numPartitions", 4)
            .load()
            .select("id");

    assertThat(rows.rdd().getNumPartitions()).isEqualTo(4);
    assertThat(Cluster.rows(rows))
        .isEqualTo(IntStream.rangeClosed(1, 20).mapToObj(String::valueOf).toList());
  }

  @Test
  void takesTheFiltersThatSparkPushes() {
    String filter =
        "startswith(name, 'O\\'Hara 1') and due > date '2024-03-08' and flag and money < 20.5 and zoned = timestamp '2024-03-01 08:00:00.123456Z' and plain = timestamp_ntz '2024-03-01 10:00:00.123456'";

    assertThat(Cluster.rows(jdbc().load().where(filter).select("id"))).containsExactly("14", "16");
  }

  private DataFrameReader jdbc() {
    // In another zone than Spark's, an instant that was written as a wall-clock time finds nothing.
    return spark
        .read()
        .format("jdbc")
        .option("url", "jdbc:fletch:" + folder + ";timeZone=Asia/Tokyo")
        .option("driver", "dev.fletch.jdbc.FletchDriver")
        .option("dbtable", "kinds");
  }
}
