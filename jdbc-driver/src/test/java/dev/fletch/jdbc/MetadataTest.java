package dev.fletch.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fletch.batch.Batch;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataTest extends ConnectedTest {
  private List<String> tables(@Nullable String pattern) throws SQLException {
    return column(
        connection.getMetaData().getTables("fletch", "main", pattern, new String[] {"TABLE"}),
        "TABLE_NAME");
  }

  @Test
  void patternsAndTheirEscapesWork() throws SQLException {
    for (String name : List.of("a_b", "axb", "a%b", "a\\b", "Trips", "a.b*", "😀")) {
      numbers(name, 0);
    }
    assertThat(tables("a_b")).containsExactly("a%b", "a\\b", "a_b", "axb");
    assertThat(tables("a\\_b")).containsExactly("a_b");
    assertThat(tables("a\\%b")).containsExactly("a%b");
    assertThat(tables("a\\\\b")).containsExactly("a\\b");
    assertThat(tables("%b%*")).containsExactly("a.b*");
    assertThat(tables("_")).containsExactly("😀");
    assertThat(tables("TRIPS")).containsExactly("Trips");
    assertThat(tables("")).isEmpty();
    assertThat(tables(null)).hasSize(7);
    assertThat(column(connection.getMetaData().getTables("other", null, null, null), "TABLE_NAME"))
        .isEmpty();
    assertThat(column(connection.getMetaData().getTables(null, null, null, null), "TABLE_TYPE"))
        .isSorted();
  }

  @Test
  void columnsHaveTheirRealTypes() throws SQLException {
    Schema schema =
        Schema.of(
            new Field("id", DataType.BIGINT, false),
            new Field("fare", DataType.decimal(9, 2)),
            new Field("seen", DataType.TIMESTAMP_NANOS),
            new Field("tags", DataType.list(DataType.TEXT)));
    register("t", Batch.of(schema, List.of()));
    List<String> described = new ArrayList<>();
    try (ResultSet columns = connection.getMetaData().getColumns(null, null, "t", "%")) {
      assertThat(columns.getMetaData().getColumnCount()).isEqualTo(24);
      while (columns.next()) {
        StringJoiner line = new StringJoiner(" ");
        for (int column : new int[] {17, 4, 5, 6, 7, 9, 18}) {
          line.add(columns.getString(column));
        }
        described.add(line.toString());
      }
    }
    assertThat(described)
        .containsExactly(
            "1 id -5 BIGINT 19 0 NO",
            "2 fare 3 DECIMAL 9 2 YES",
            "3 seen 93 TIMESTAMP 29 9 YES",
            "4 tags 12 JSON 2147483647 null YES");
    assertThat(
            column(connection.getMetaData().getColumns(null, null, "t", "fa%"), "ORDINAL_POSITION"))
        .containsExactly("2");
  }

  @Test
  void hiddenColumnsAndPrivilegesAreListed() throws SQLException, IOException {
    Files.writeString(Files.createDirectory(folder.resolve("many")).resolve("a.csv"), "z,y\n1,2\n");
    numbers("plain", 1);
    DatabaseMetaData metaData = connection.getMetaData();

    assertThat(column(metaData.getPseudoColumns(null, null, "%", "%"), "COLUMN_NAME"))
        .containsExactly("_file");
    assertThat(column(metaData.getPseudoColumns(null, null, "many", null), "COLUMN_USAGE"))
        .containsExactly("NO_USAGE_RESTRICTIONS");
    assertThat(column(metaData.getColumnPrivileges(null, "main", "many", "%"), "COLUMN_NAME"))
        .containsExactly("y", "z");
  }

  @Test
  void theReportedLimitsAreTheRealOnes() throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    numbers("t", 1);
    assertLimit(metaData.getMaxStatementLength(), n -> "select 1" + " ".repeat(n - 8));
    assertLimit(metaData.getMaxColumnNameLength(), n -> "select 1 as " + "c".repeat(n));
    assertLimit(
        metaData.getMaxTableNameLength(), n -> "create view " + "v".repeat(n) + " as select 1");
    assertLimit(
        metaData.getMaxTablesInSelect(),
        n ->
            IntStream.range(0, n)
                .mapToObj(i -> "t t" + i)
                .collect(joining(",", "select 1 from ", " limit 0")));
  }

  private void assertLimit(int limit, IntFunction<String> sql) throws SQLException {
    statement.execute(sql.apply(limit));
    assertThatThrownBy(() -> statement.execute(sql.apply(limit + 1)))
        .hasMessageContaining(String.valueOf(limit));
  }

  @Test
  void aBadFileHidesNoOtherTable() throws SQLException, IOException {
    Files.writeString(folder.resolve("bad.arrow"), "no Arrow at all");
    numbers("good", 1);
    assertThat(tables("%")).containsExactly("bad", "good");
    assertThat(column(connection.getMetaData().getColumns(null, "main", null, null), "TABLE_NAME"))
        .containsExactly("good");
    assertThat((Throwable) connection.getWarnings()).hasMessageContaining("bad.arrow");
  }

  @Test
  void listedTypesCanBeCastToAndTheirLiteralsParse() throws SQLException {
    Map<String, String> samples =
        Map.of(
            "VARCHAR",
            "a",
            "VARBINARY",
            "0a",
            "DATE",
            "2024-01-01",
            "TIME",
            "10:00:00",
            "TIMESTAMP",
            "2024-01-01 10:00:00",
            "TIMESTAMP WITH TIME ZONE",
            "2024-01-01 10:00:00+02:00");
    List<Integer> codes = new ArrayList<>();
    try (ResultSet types = connection.getMetaData().getTypeInfo()) {
      while (types.next()) {
        String name = types.getString("TYPE_NAME");
        int code = types.getInt("DATA_TYPE");
        codes.add(code);
        if (code != Types.OTHER && code != Types.NULL && !name.equals("JSON")) {
          String value =
              samples.containsKey(name)
                  ? types.getString("LITERAL_PREFIX")
                      + samples.get(name)
                      + types.getString("LITERAL_SUFFIX")
                  : "null";
          ResultSetMetaData cast =
              statement.executeQuery("select cast(" + value + " as " + name + ")").getMetaData();
          assertThat(List.of(cast.getColumnType(1), cast.getColumnTypeName(1)))
              .containsExactly(code, name);
        }
      }
    }
    assertThat(codes).isSorted().hasSizeGreaterThan(15);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from t a full join t b on a.v = b.v",
        "select v from t union select v from t",
        "select count(*) from t group by v",
        "select v from t order by -v",
        "select v from t where v > all (select v from t)",
        "select v from t a where exists (select 1 from t where t.v > a.v)",
        "select v from fletch.main.t where v in (select v from t)"
      })
  void theClaimedSqlRuns(String sql) throws SQLException {
    numbers("t", 3);
    assertThat(statement.execute(sql)).isTrue();
  }

  @Test
  void onlyKeywordsBeyondTheStandardAreListed() throws SQLException {
    assertThat(connection.getMetaData().getSQLKeywords()).isEqualTo("ILIKE,QUALIFY");
  }

  @Test
  void functionsAreListed() throws SQLException {
    assertThat(column(connection.getMetaData().getFunctions(null, null, "upp%"), "FUNCTION_NAME"))
        .containsExactly("upper");
  }
}
