package dev.fletch.spark.plan;

import dev.fletch.expression.And;
import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.InList;
import dev.fletch.expression.Like;
import dev.fletch.expression.Literal;
import dev.fletch.expression.Not;
import dev.fletch.expression.Or;
import dev.fletch.expression.Relation;
import dev.fletch.spark.column.SparkTypes;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import dev.fletch.type.TypeKind;
import dev.fletch.type.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Translates those of Spark's predicates that keep the same rows in Fletch. That leaves out casts,
 * arithmetic, functions, collations, and columns whose values Spark sees altered.
 */
final class Predicates {
  private static final Map<String, Relation> RELATIONS =
      Map.of(
          "=",
          Relation.EQUAL,
          "<>",
          Relation.NOT_EQUAL,
          "<",
          Relation.LESS,
          "<=",
          Relation.LESS_OR_EQUAL,
          ">",
          Relation.GREATER,
          ">=",
          Relation.GREATER_OR_EQUAL,
          "<=>",
          Relation.NOT_DISTINCT);

  private final Schema table;

  Predicates(Schema table) {
    this.table = table;
  }

  Optional<Expression> translate(Predicate predicate) {
    return switch (predicate.name()) {
      case "AND" -> conditions(predicate).map(And::of);
      case "OR" -> conditions(predicate).map(Or::of);
      case "NOT" -> conditions(predicate).map(operands -> new Not(operands.get(0)));
      case "IS_NULL" ->
          column(predicate.children()[0]).map(field -> new FieldRef(field.name()).isNull());
      case "IS_NOT_NULL" ->
          column(predicate.children()[0]).map(field -> new FieldRef(field.name()).isValid());
      case "IN" -> values(predicate).flatMap(this::membership);
      case "STARTS_WITH" -> like(predicate, "", "%");
      case "ENDS_WITH" -> like(predicate, "%", "");
      case "CONTAINS" -> like(predicate, "%", "%");
      default ->
          Optional.ofNullable(RELATIONS.get(predicate.name()))
              .flatMap(
                  relation ->
                      values(predicate)
                          .map(sides -> new Comparison(relation, sides.get(0), sides.get(1))));
    };
  }

  private Optional<List<Expression>> conditions(Predicate predicate) {
    return all(
        predicate,
        child -> child instanceof Predicate operand ? translate(operand) : Optional.empty());
  }

  /** Spark looks a long list up by boxed value, so that there -0.0 may differ from 0.0. */
  private Optional<Expression> membership(List<Expression> operands) {
    List<Literal> values =
        operands.stream().filter(Literal.class::isInstance).map(Literal.class::cast).toList();
    boolean plain =
        operands.get(0) instanceof FieldRef
            && !values.isEmpty()
            && values.size() == operands.size() - 1
            && !values.get(0).type().isFloating();
    return plain ? Optional.of(new InList(operands.get(0), values)) : Optional.empty();
  }

  private Optional<Expression> like(Predicate predicate, String before, String after) {
    return values(predicate)
        .flatMap(
            operands ->
                operands.get(1) instanceof Literal literal && literal.value() instanceof String text
                    ? Optional.of(new Like(operands.get(0), before + Like.quote(text) + after))
                    : Optional.empty());
  }

  /** The operands, if they are columns and constants of one type, and at least one is a column. */
  private Optional<List<Expression>> values(Predicate predicate) {
    return Arrays.stream(predicate.children())
        .flatMap(child -> column(child).stream())
        .findFirst()
        .map(Field::type)
        .filter(SparkTypes::hasTwin)
        .flatMap(type -> all(predicate, child -> value(child, type)));
  }

  private Optional<Expression> value(Object operand, DataType type) {
    if (!(operand instanceof org.apache.spark.sql.connector.expressions.Literal<?> literal)) {
      return column(operand)
          .filter(field -> field.type().equals(type))
          .map(field -> new FieldRef(field.name()));
    }
    Object held = literal.value();
    if (!literal.dataType().equals(SparkTypes.toSpark(type))
        || (held instanceof UTF8String text && !text.isValid())) {
      return Optional.empty();
    }
    return Optional.of(new Literal(held == null ? null : constant(held, type), type));
  }

  /** Converts one of Spark's internal values. */
  private static Object constant(Object held, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, REAL, DOUBLE, BINARY -> held;
      case TEXT -> held.toString();
      case DECIMAL -> ((Decimal) held).toJavaBigDecimal();
      default -> Values.fromLong(type, ((Number) held).longValue());
    };
  }

  private Optional<Field> column(Object operand) {
    if (operand instanceof NamedReference reference
        && reference.fieldNames().length == 1
        && table.contains(reference.fieldNames()[0])) {
      return Optional.of(table.field(reference.fieldNames()[0]))
          .filter(field -> field.type().kind() != TypeKind.UNSUPPORTED);
    }
    return Optional.empty();
  }

  private static Optional<List<Expression>> all(
      Predicate predicate, Function<Object, Optional<Expression>> translation) {
    List<Expression> operands =
        Arrays.stream(predicate.children())
            .flatMap(child -> translation.apply(child).stream())
            .toList();
    return operands.size() == predicate.children().length
        ? Optional.of(operands)
        : Optional.empty();
  }
}
