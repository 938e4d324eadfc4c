package dev.fletch.processor;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.TypeMismatchException;
import dev.fletch.expression.Call;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.Literal;
import java.util.function.Function;

/** The operators that a filter takes as text. */
final class Operators {
  private Operators() {}

  static Expression apply(FieldRef column, String operator, Expression other) {
    return switch (operator) {
      case "==", "eq" -> column.eq(other);
      case "!=", "ne" -> column.ne(other);
      case "<", "lt" -> column.lt(other);
      case "<=", "le" -> column.le(other);
      case ">", "gt" -> column.gt(other);
      case ">=", "ge" -> column.ge(other);
      case "starts_with" -> affix(column, operator, other, column::startsWith);
      case "ends_with" -> affix(column, operator, other, column::endsWith);
      default ->
          throw new ArgumentException(
              "Unknown operator '"
                  + operator
                  + "'; use one of == != < <= > >= eq ne lt le gt ge"
                  + " starts_with ends_with");
    };
  }

  private static Expression affix(
      FieldRef column, String function, Expression other, Function<String, Expression> constant) {
    if (!(other instanceof Literal literal)) {
      return Call.of(function, column, other);
    }
    if (literal.value() instanceof String text) {
      return constant.apply(text);
    }
    if (literal.value() == null) {
      return column.eq(literal);
    }
    throw new TypeMismatchException(
        function + " on " + column + " needs text, but " + literal + " is " + literal.type());
  }
}
