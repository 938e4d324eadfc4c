package dev.fletch.format.parquet;

import static dev.fletch.expression.Expression.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.execution.Tuning;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Like;
import dev.fletch.pipeline.Pipeline;
import dev.fletch.processor.FilterRows;
import dev.fletch.processor.SelectColumns;
import dev.fletch.source.ScanRequest;
import dev.fletch.source.Source;
import dev.fletch.testing.Results;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random predicates give DuckDB's rows, whoever wrote the file and whatever is pruned or fused. */
class PredicatePropertyTest {
  private static final Schema SCHEMA =
      Schema.of(
          new Field("id", DataType.INTEGER, false),
          new Field("a", DataType.BIGINT),
          new Field("b", DataType.SMALLINT),
          new Field("x", DataType.DOUBLE),
          new Field("price", DataType.decimal(9, 2)),
          new Field("big", DataType.decimal(30, 2)),
          new Field("s", DataType.TEXT),
          new Field("d", DataType.DATE),
          new Field("flag", DataType.BOOLEAN),
          new Field("items", DataType.list(DataType.TEXT)));

  private static final int COMPARABLE_COLUMNS = 9;
  private static final int ROWS = 4500;

  private record Predicate(Expression expression, String sql) {}

  @TempDir static Path folder;
  private static List<List<Object>> rows;
  private static List<Path> files;

  @BeforeAll
  static void writeFiles() {
    rows = RandomRows.of(SCHEMA, ROWS, 11);
    for (int i = 0; i < ROWS; i++) {
      rows.get(i).set(0, i);
    }
    Path own =
        Tables.write(
            folder.resolve("own.parquet"),
            SCHEMA,
            rows,
            "row_group_rows",
            "1000",
            "page_rows",
            "50");
    String all = "from " + Duck.quoted(own);
    files =
        List.of(
            own,
            Duck.write(
                folder.resolve("bloom.parquet"),
                all,
                "row_group_size 2048, dictionary_size_limit 5000"),
            Duck.write(
                folder.resolve("delta.parquet"),
                all,
                "parquet_version v2, dictionary_size_limit 0"));
    rows = Tables.comparable(rows);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 17, 255, 256, 3000, 9000})
  void filtersOnPackedIdsOfAnyWidthGiveDuckDbsRows(int distinct) {
    // Stretches of one value put the packed runs between them at odd places.
    Path file =
        Duck.write(
            folder.resolve(distinct + ".parquet"),
            "select i, (hash(if(i % 997 < 301, i // 997, i)) % "
                + distinct
                + ")::integer k from range(20000) t(i)",
            "dictionary_size_limit 20000");
    Path own = folder.resolve(distinct + "-own.parquet");
    Pipeline.from(new ParquetSource(file)).to(new ParquetSink(own));
    ScanRequest request = Tables.where(field("k").between(distinct / 3, distinct / 2), "i", "k");
    List<List<Object>> expected =
        Duck.query(
            "from "
                + Duck.quoted(file)
                + " where k between "
                + distinct / 3
                + " and "
                + distinct / 2);

    assertThat(Tables.scan(file, request)).isNotEmpty().isEqualTo(expected);
    assertThat(
            Tables.scan(
                new ParquetSource(own),
                request,
                Tables.tuned("").withTuning(new Tuning(1001, true, true, false, false))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void randomPredicatesGiveDuckDbsRows(long seed) {
    Random random = new Random(seed);
    int partial = 0;
    for (int round = 0; round < 40; round++) {
      Predicate predicate = predicate(random, 2);
      // The subquery keeps DuckDB from pruning, so that it judges by the values alone.
      List<List<Object>> expected =
          Duck.query(
                  "with t as materialized (select id + 0 id, * exclude (id) from "
                      + Duck.quoted(files.get(0))
                      + " offset 0) select id from t where "
                      + predicate.sql
                      + " order by id")
              .stream()
              .map(id -> rows.get((Integer) id.get(0)))
              .toList();
      List<List<Object>> ids = expected.stream().map(row -> row.subList(0, 1)).toList();
      partial += expected.isEmpty() || expected.size() == ROWS ? 0 : 1;
      ScanRequest request =
          Tables.where(predicate.expression, SCHEMA.names().toArray(String[]::new));
      for (Path file : files) {
        Tuning tuning =
            new Tuning(List.of(37, 500, 8192).get(random.nextInt(3)), true, true, false, false);
        Source source = new ParquetSource(file);
        assertThat(Tables.scan(source, request, Tables.tuned("").withTuning(tuning)))
            .as("%s in %s", predicate.sql, file.getFileName())
            .isEqualTo(expected);
        assertThat(
                Tables.scan(source, request.withColumns(List.of("id")), Tables.tuned("no-pruning")))
            .as("%s in %s, unpruned", predicate.sql, file.getFileName())
            .isEqualTo(ids);
        Pipeline unfused =
            Pipeline.from(source)
                .using(Tables.tuned("no-fusion,no-pruning"))
                .then(FilterRows.where(predicate.expression))
                .then(new SelectColumns("id"));
        assertThat(unfused.explain()).contains("on batches: FilterRows");
        assertThat(Results.of(unfused))
            .as("%s in %s, unfused", predicate.sql, file.getFileName())
            .isEqualTo(ids);
      }
    }
    assertThat(partial).isGreaterThan(20);
  }

  private static Predicate predicate(Random random, int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return test(random);
    }
    Predicate a = predicate(random, depth - 1);
    Predicate b = predicate(random, depth - 1);
    return switch (random.nextInt(4)) {
      case 0 -> new Predicate(a.expression.not(), "not (" + a.sql + ")");
      case 1 -> new Predicate(a.expression.or(b.expression), "(" + a.sql + " or " + b.sql + ")");
      default -> new Predicate(a.expression.and(b.expression), "(" + a.sql + " and " + b.sql + ")");
    };
  }

  private static Predicate test(Random random) {
    int column = random.nextInt(COMPARABLE_COLUMNS);
    String name = SCHEMA.field(column).name();
    Object value = valueOf(column, random);
    Object other = valueOf(column, random);
    String literal = Duck.quoted(value) + "::" + SCHEMA.field(column).type();
    return switch (random.nextInt(9)) {
      case 0, 1 -> new Predicate(field(name).eq(value), name + " = " + literal);
      case 2 -> new Predicate(field(name).ne(value), name + " <> " + literal);
      case 3 -> new Predicate(field(name).lt(value), name + " < " + literal);
      case 4 -> new Predicate(field(name).ge(value), name + " >= " + literal);
      case 5 -> new Predicate(field(name).isNull(), name + " is null");
      case 6 ->
          new Predicate(
              field(name).isIn(value, other),
              name + " in (" + literal + ", " + Duck.quoted(other) + ")");
      case 7 -> new Predicate(field("b").gt(field("a")), "b > a");
      default -> {
        String pattern = List.of("a%", "Łódź%", "%😀", "zzz%b%").get(random.nextInt(4));
        yield new Predicate(new Like(field("s"), pattern), "s like " + Duck.quoted(pattern));
      }
    };
  }

  private static Object valueOf(int column, Random random) {
    return Stream.generate(() -> rows.get(random.nextInt(ROWS)).get(column))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }
}
