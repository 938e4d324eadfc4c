package dev.fletch.calcite.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.batch.Batch;
import dev.fletch.calcite.api.Result;
import dev.fletch.calcite.direct.DirectSelect;
import dev.fletch.calcite.parser.Keywords;
import dev.fletch.calcite.parser.generated.FletchParserImplConstants;
import dev.fletch.error.CodedError;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.expression.Literal;
import dev.fletch.operator.Operator;
import dev.fletch.operator.PlanText;
import dev.fletch.scan.MemorySource;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A query that runs without Calcite has the plan, and the rows or the error, that Calcite gives.
 */
class DirectSelectTest {
  private static final List<String> COLUMNS =
      List.of("i", "I", "t.n", "\"d\"", "f", "s", "t.\"s\"", "day", "at", "zoned", "b", "absent");
  private static final List<String> VALUES =
      List.of(
          "2",
          "-2",
          "- 1",
          "0",
          "1",
          "002",
          "2.",
          "2.50",
          "-0.0",
          "2147483648",
          "-9223372036854775808",
          "9".repeat(40),
          "0." + "1".repeat(40),
          "'2'",
          "' 2.5'",
          "'x''2'",
          "''",
          "'é'",
          "'NaN'",
          "true",
          "FALSE",
          "null",
          "'2025-01-02'",
          "'2025-01-02 03:00'",
          "date '2025-01-02'",
          "DATE '2025-02-30'",
          "timestamp '2025-01-02 03:00:00'",
          "timestamp '2025-01-02 03:00:00.000000001'",
          "timestamp '2025-01-02 03:00:00+01'",
          "2e0",
          "x'02'");

  private Path folder;
  private Client client;
  private CatalogSession session;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    folder = temporary;
    Files.writeString(folder.resolve("Two Words.csv"), "a,b,A\n1,x,3\n2,y,4\n");
    Files.writeString(folder.resolve("order.jsonl"), "{\"p\": {\"l\": [1, 2]}, \"n\": null}\n");
    Files.writeString(folder.resolve("where.csv"), "a\n1\n");
    Files.writeString(folder.resolve("empty.csv"), "");
    Path parts = Files.createDirectories(folder.resolve("parts/year=2024"));
    Files.writeString(parts.resolve("one.csv"), "a\n1\n");
    client = new Client(folder.toString(), Map.of("timeZone", "Europe/Oslo"));
    session = (CatalogSession) client.session();
    client.run(
        """
        create table t (i int, n bigint, d decimal(5, 2), f double, s varchar, day date,
          at timestamp, zoned timestamptz, b boolean)""");
    client.run(
        """
        insert into t values
          (1, 2147483648, 2.5, 'NaN', 'x''2', '2025-01-01', '2025-01-02 03:00', '2025-01-02 03:00', true),
          (2, 2, -2, 0, 'a\\b', '2025-01-02', '2025-01-02 00:00', '2025-01-02 02:00', false),
          (-2, 0, 2, 2.5, '2', '2025-01-03', '2025-01-01 03:00', '2025-01-02 04:00', true),
          (null, null, null, null, null, null, null, null, null)""");
    client.run("create view v as select i from t where b");
  }

  @AfterEach
  void close() {
    client.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from t",
        " SELECT *\r\nFROM Main.T\nLIMIT 2;\n",
        "select x.* from fletch.main.t x",
        "select T.* from \"main\".\"t\" as t limit 501",
        "select b, \"A\" as a, a \"A\" from \"two words\" limit 1 offset 1",
        "select * from order",
        "select p from \"order.jsonl\"",
        "select * from parts where year = 2024",
        "select * from information_schema.tables",
        "select s as i, i as s from t where i in (1, 2) and not b limit 1",
        "select s from t where 2 <= i or s like 'a\\%' or day is null",
        "select i from t where day between '2025-01-01' and date '2025-01-02' and i != n"
      })
  void runsDirectly(String sql) {
    assertThat(agrees(sql)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from v",
        "select * from empty",
        "select * from absent",
        "select * from other.t",
        "select * from other.main.t",
        "select * from a.b.c.d",
        "select * from t limit 0",
        "select * from t limit",
        "select * from t limit 99999999999999999999",
        "select x.* from t",
        "select t.i from t y",
        "select on.* from t on",
        "select * from where",
        "select * from t; select 1",
        "select i, i from t",
        "select i, n as i from t",
        "select p.l from order",
        "select p from order where n = 1",
        "select i from t where i = 1--2",
        "select i from t where i = 1or b",
        "select i from t where s = 'x'\n'2'",
        "select i from t where s = 'x",
        "select i from t where i = ?",
        "select i from t where s like 5",
        "select i from t where i"
      })
  void isLeftToThePlanner(String sql) {
    assertThat(agrees(sql)).isFalse();
  }

  @Test
  void everyColumnMeetsEveryValue() {
    int direct = 0;
    for (String column : COLUMNS) {
      for (String other : Stream.concat(VALUES.stream(), COLUMNS.stream()).toList()) {
        direct += agrees("select i from t where " + column + " >= " + other) ? 1 : 0;
      }
    }
    assertThat(direct).isGreaterThan(100);
  }

  @Test
  void everyColumnMeetsEveryParameter() {
    List<Object> values =
        Arrays.asList(
            2,
            2L,
            2.5f,
            2.5,
            Double.NaN,
            new BigDecimal("2.5"),
            new BigDecimal("1e-50"),
            new BigDecimal("2e1"),
            "2",
            "2025-01-02",
            true,
            new byte[] {2},
            null,
            LocalDate.of(2025, 1, 2),
            LocalDate.of(12_025, 1, 2),
            LocalDate.MIN,
            LocalDate.MAX,
            LocalDateTime.MAX,
            LocalDateTime.of(12_025, 1, 2, 3, 0, 0, 1),
            Instant.parse("+999999-01-02T02:00:00Z"),
            "\uD800",
            LocalDateTime.of(2025, 1, 2, 3, 0),
            Instant.parse("2025-01-02T02:00:00Z"));
    int direct = 0;
    for (String column : COLUMNS) {
      for (Object value : values) {
        direct += agrees("select i from t where " + column + " <= ?", value) ? 1 : 0;
      }
    }
    assertThat(direct).isGreaterThan(50);
  }

  @Test
  void aParameterThatNoTypeHoldsIsOutOfRange() {
    for (Object value : List.of(Instant.MIN, Instant.MAX, Period.ofYears(Integer.MAX_VALUE))) {
      for (String sql : List.of("select i from t where zoned <= ?", "select ?")) {
        assertThat(outcome(context -> session.parse(sql, context).execute(List.of(value), context)))
            .as("%s with %s", sql, value)
            .startsWith(ErrorCode.OUT_OF_RANGE);
      }
    }
  }

  @Test
  void anInterruptWhileTheTableIsOpenedIsACancel() {
    String sql = "select b from \"two words\"";
    Thread.currentThread().interrupt();
    try {
      assertThat(outcome(context -> session.parse(sql, context).execute(List.of(), context)))
          .startsWith(ErrorCode.CANCELLED);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(agrees(sql)).isTrue();
  }

  @Test
  void everyKeywordIsTheNameThatItIsToTheParser() throws IOException {
    List<String> words =
        Arrays.stream(FletchParserImplConstants.tokenImage)
            .filter(image -> image.matches("\"\\w+\""))
            .map(image -> image.replace("\"", ""))
            .distinct()
            .toList();
    assertThat(words).hasSizeGreaterThan(500);
    for (String word : words) {
      Schema schema = Schema.of(new Field(word, DataType.BOOLEAN));
      try (Batch batch = Batch.of(schema, List.of(List.of(true), List.of(false)))) {
        session.register(word, new MemorySource(batch));
      }
      boolean name = agrees("select $ from $ where $ = $ and $ limit 1".replace("$", word));
      assertThat(name).as(word).isEqualTo(!Keywords.reserved().contains(word));
      agrees("select $.$ $ from $ $ where $ between true and true".replace("$", word));
    }
  }

  @Test
  void randomQueries() {
    Random random = new Random(6);
    int direct = 0;
    for (int i = 0; i < 600; i++) {
      String sql =
          "select %s from t where %s %s"
              .formatted(
                  pick(random, "*", "s, i", "i as x, t.d y", "b"),
                  condition(random, 3),
                  pick(random, "", "", "limit 2", "limit 1 offset 1"));
      direct += agrees(sql) ? 1 : 0;
    }
    assertThat(direct).isGreaterThan(300);
  }

  private static String condition(Random random, int depth) {
    String column = pick(random, "i", "i", "n", "d", "f");
    String not = pick(random, "", "not");
    Supplier<String> value = () -> pick(random, "1", "2", "-2", "2.5", "'2'");
    return switch (random.nextInt(depth == 0 ? 7 : 14)) {
      case 0, 1 -> column + pick(random, "=", "=", "<>", "!=", "<", ">=") + value.get();
      case 2 -> value.get() + pick(random, "=", "<>", "<=", ">") + column;
      case 3 -> "%s %s in (%s, %s)".formatted(column, not, value.get(), value.get());
      case 4 -> "%s %s between %s and %s".formatted(column, not, value.get(), value.get());
      case 5 -> "s %s like %s".formatted(not, pick(random, "'%2'", "'a\\_'", "'2'", "'%'"));
      case 6 -> pick(random, "b", "b = 1", "i < n", column + " is " + not + " null");
      case 7 -> "not " + condition(random, depth - 1);
      case 8, 9 -> "(" + condition(random, depth - 1) + ")";
      default ->
          condition(random, depth - 1)
              + pick(random, " and ", " or ")
              + condition(random, depth - 1);
    };
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Compares the two ways to run a query, and says whether it had the direct one. */
  private boolean agrees(String sql, Object... values) {
    List<Object> parameters = Arrays.asList(values);
    assertThat(outcome(context -> session.parse(sql, context).execute(parameters, context)))
        .as("%s with %s", sql, parameters)
        .isEqualTo(outcome(context -> session.parseFully(sql, context).plan(parameters, context)));
    DirectSelect select = session.direct(sql, parameters.stream().map(Literal::of).toList());
    try (QueryContext context = client.newContext()) {
      Operator built = select == null ? null : session.build(select, context);
      if (built != null) {
        assertThat(String.join("\n", PlanText.lines(built)))
            .as("%s with %s", sql, parameters)
            .isEqualTo(
                client.run("explain " + sql, values).stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining("\n")));
      }
      return built != null;
    } catch (FletchException e) {
      assertThat(sql).contains("empty");
      return false;
    }
  }

  /** The schema and the rows, or the error. */
  private List<Object> outcome(Function<QueryContext, Result> run) {
    try (QueryContext context = client.newContext()) {
      Result.Rows rows = (Result.Rows) run.apply(context);
      return List.of(rows.schema(), Client.read(rows));
    } catch (RuntimeException e) {
      return List.of(((CodedError) e).code(), e.getMessage());
    }
  }
}
