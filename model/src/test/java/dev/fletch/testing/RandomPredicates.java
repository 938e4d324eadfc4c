package dev.fletch.testing;

import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Like;
import dev.fletch.expression.Literal;
import dev.fletch.expression.Relation;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import dev.fletch.type.TypeKind;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded conditions over the flat columns of a schema. */
public final class RandomPredicates {
  private static final List<DataType> NUMBERS =
      List.of(
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.DOUBLE,
          DataType.decimal(9, 2),
          DataType.decimal(38, 4));
  private static final List<String> PATTERN_PIECES =
      List.of("%", "%", "_", "a", "b", "ab", "abababab", "\\%", "\\_", "\\\\", "é", "😀");

  private final Random random;
  private final List<Field> fields;

  public RandomPredicates(Random random, Schema schema) {
    this.random = random;
    this.fields = schema.fields().stream().filter(field -> !field.type().isNested()).toList();
  }

  /** A tree of AND, OR and NOT that is at most this deep. */
  public Expression next(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 1, 2 -> next(depth - 1).and(next(depth - 1));
      case 3 -> next(depth - 1).or(next(depth - 1));
      case 4 -> next(depth - 1).not();
      default -> leaf();
    };
  }

  private Expression leaf() {
    Field field = RandomTables.pick(random, fields);
    Expression column = Expression.field(field.name());
    Relation relation = RandomTables.pick(random, List.of(Relation.values()));
    return switch (random.nextInt(8)) {
      case 0 -> column.isNull();
      case 1 ->
          column.isIn(
              Stream.generate(() -> constant(field.type())).limit(random.nextInt(1, 8)).toList());
      case 2 -> new Comparison(relation, column, Expression.field(partner(field).name()));
      case 3 -> new Comparison(relation, constant(field.type()), column);
      default ->
          field.type().equals(DataType.TEXT) && random.nextBoolean()
              ? new Like(column, pattern())
              : new Comparison(relation, column, constant(field.type()));
    };
  }

  private Field partner(Field field) {
    return RandomTables.pick(
        random, fields.stream().filter(other -> related(field.type(), other.type())).toList());
  }

  private static boolean related(DataType left, DataType right) {
    Set<TypeKind> local = Set.of(TypeKind.DATE, TypeKind.TIMESTAMP);
    return left.kind() == right.kind()
        || (left.isNumeric() && right.isNumeric())
        || (local.contains(left.kind()) && local.contains(right.kind()));
  }

  private Literal constant(DataType type) {
    DataType own =
        type.isNumeric() && random.nextBoolean() ? RandomTables.pick(random, NUMBERS) : type;
    return Literal.of(random.nextInt(20) == 0 ? null : RandomTables.value(random, own));
  }

  private String pattern() {
    return Stream.generate(() -> RandomTables.pick(random, PATTERN_PIECES))
        .limit(random.nextInt(5))
        .collect(Collectors.joining());
  }
}
