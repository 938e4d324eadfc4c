package dev.fletch.database;

import dev.fletch.batch.Batch;
import dev.fletch.expression.And;
import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.InList;
import dev.fletch.expression.IsNull;
import dev.fletch.expression.Like;
import dev.fletch.expression.Literal;
import dev.fletch.expression.Not;
import dev.fletch.expression.Relation;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One table with a column of every flat type, whose rows hold the awkward values of each. */
final class Samples {
  static final Map<Field, List<Object>> COLUMNS = new LinkedHashMap<>();

  static {
    add("flag", DataType.BOOLEAN, true, false);
    add("small", DataType.SMALLINT, -32768, 0, 7, 32767);
    add("whole", DataType.INTEGER, Integer.MIN_VALUE, 0, 3, 4, Integer.MAX_VALUE);
    add("big", DataType.BIGINT, Long.MIN_VALUE, -1L, 9007199254740993L, Long.MAX_VALUE);
    add(
        "single",
        DataType.REAL,
        0.1f,
        0f,
        Float.NaN,
        Float.MAX_VALUE,
        Float.NEGATIVE_INFINITY,
        16777216f);
    add(
        "double",
        DataType.DOUBLE,
        0.1,
        0.0,
        Double.NaN,
        Double.MIN_VALUE,
        Double.POSITIVE_INFINITY);
    add(
        "money",
        DataType.decimal(15, 2),
        new BigDecimal("-0.01"),
        new BigDecimal("3.50"),
        new BigDecimal("9999999999999.99"));
    add(
        "wide",
        DataType.decimal(38, 10),
        new BigDecimal("-9999999999999999999999999999.9999999999"),
        new BigDecimal("0.0000000001"));
    add(
        "Odd \"name\"; --?",
        DataType.TEXT,
        "",
        "a",
        "A",
        "a ",
        "b",
        "é",
        "\uFF5E",
        "😀",
        "50%",
        "it's",
        "back\\slash");
    add(
        "day",
        DataType.DATE,
        LocalDate.of(1, 1, 1),
        LocalDate.of(1582, 10, 10),
        LocalDate.of(2024, 2, 29),
        LocalDate.of(9999, 12, 31));
    add("clock", DataType.TIME, LocalTime.MIDNIGHT, LocalTime.parse("23:59:59.999999"));
    add(
        "moment",
        DataType.TIMESTAMP,
        LocalDateTime.parse("1500-01-01T00:00"),
        LocalDateTime.parse("1969-12-31T23:59:59.999999"),
        LocalDateTime.parse("2024-03-10T02:30:00.000001"));
    add(
        "instant",
        DataType.TIMESTAMP_TZ,
        Instant.parse("1800-01-01T00:00:00Z"),
        Instant.parse("2024-11-03T05:30:00.123456Z"));
    add("bytes", DataType.BINARY, new byte[0], new byte[] {0, -1, 92});
  }

  private Samples() {}

  private static void add(String name, DataType type, Object... values) {
    COLUMNS.put(new Field(name, type), List.of(values));
  }

  /** Rows numbered by {@code id}, with a null now and then in every other column. */
  static Batch batch() {
    List<Field> fields = new ArrayList<>(List.of(new Field("id", DataType.INTEGER)));
    fields.addAll(COLUMNS.keySet());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int id = 0; id < 60; id++) {
      List<@Nullable Object> row = new ArrayList<>(List.of(id));
      for (List<Object> values : COLUMNS.values()) {
        int pick = id % (values.size() + 1);
        row.add(pick == 0 ? null : values.get(pick - 1));
      }
      rows.add(row);
    }
    return Batch.of(new Schema(fields), rows);
  }

  /** A seeded condition over the columns, with their own values and with some between them. */
  static Expression condition(Random random, int depth) {
    if (depth > 0 && random.nextBoolean()) {
      Expression left = condition(random, depth - 1);
      return switch (random.nextInt(3)) {
        case 0 -> left.not();
        case 1 -> left.and(condition(random, depth - 1));
        default -> left.or(condition(random, depth - 1));
      };
    }
    Field field = pick(random, List.copyOf(COLUMNS.keySet()));
    Expression column = new FieldRef(field.name());
    Object value = literal(random, field);
    return switch (random.nextInt(6)) {
      case 0 -> column.isNull();
      case 1 -> column.isIn(value, literal(random, field));
      case 2 ->
          value instanceof String
              ? new Like(column, pick(random, List.of("a%", "_", "%\\%", "%\\\\%", "A")))
              : column.eq(value);
      case 3 -> new Comparison(pick(random, List.of(Relation.values())), Literal.of(value), column);
      default ->
          new Comparison(pick(random, List.of(Relation.values())), column, Literal.of(value));
    };
  }

  /** A {@link #condition} as SQL with a parameter for each value, which it adds to the list. */
  static String sql(Expression condition, List<Object> values) {
    if (condition instanceof Literal literal) {
      values.add(literal.value());
      return "?";
    } else if (condition instanceof FieldRef field) {
      return '"' + field.name().replace("\"", "\"\"") + '"';
    } else if (condition instanceof InList list) {
      return sql(list.operand(), values)
          + list.values().stream()
              .map(value -> sql(value, values))
              .collect(Collectors.joining(", ", " IN (", ")"));
    }
    List<String> operands =
        condition.operands().stream().map(operand -> "(" + sql(operand, values) + ")").toList();
    if (condition instanceof Comparison comparison) {
      return String.join(" " + comparison.relation().symbol() + " ", operands);
    } else if (condition instanceof Like like) {
      return operands.get(0) + " LIKE " + sql(Literal.of(like.pattern()), values) + " ESCAPE '\\'";
    } else if (condition instanceof Not) {
      return "NOT " + operands.get(0);
    } else if (condition instanceof IsNull) {
      return operands.get(0) + " IS NULL";
    }
    return String.join(condition instanceof And ? " AND " : " OR ", operands);
  }

  private static Object literal(Random random, Field field) {
    List<Object> between =
        switch (field.type().kind()) {
          case TEXT -> List.of("\0", "B", "e");
          case TIME -> List.of(LocalTime.parse("23:59:59.999999001"));
          case TIMESTAMP ->
              List.of(
                  LocalDateTime.parse("1969-12-31T23:59:59.999999001"), LocalDate.of(1500, 1, 1));
          case DATE -> List.of(LocalDate.of(-5, 1, 1), LocalDateTime.parse("2024-02-29T00:00:01"));
          case BOOLEAN, BINARY, TIMESTAMP_TZ -> COLUMNS.get(field);
          default ->
              List.of(
                  3.5,
                  0.1,
                  -0.0,
                  3,
                  16777217,
                  1e300,
                  1e-300,
                  Double.NaN,
                  new BigDecimal("3.499"),
                  new BigDecimal("0.1"),
                  new BigDecimal("1e30"));
        };
    return pick(random, random.nextInt(3) == 0 ? between : COLUMNS.get(field));
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
