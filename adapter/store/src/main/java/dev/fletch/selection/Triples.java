package dev.fletch.selection;

import dev.fletch.error.ArgumentException;
import dev.fletch.expression.And;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Or;
import dev.fletch.processor.FilterRows;
import dev.fletch.type.Schema;
import java.util.Collection;
import java.util.List;

/** Reads a predicate that is written as lists. */
final class Triples {
  private Triples() {}

  static Expression parse(List<?> predicate) {
    if (predicate.isEmpty() || isTriple(predicate) || isTriple(predicate.get(0))) {
      return conjunction(predicate);
    }
    return Or.of(predicate.stream().map(Triples::conjunction).toList());
  }

  private static Expression conjunction(Object term) {
    if (term instanceof List<?> triples && !isTriple(term)) {
      return And.of(triples.stream().map(Triples::leaf).toList());
    }
    return leaf(term);
  }

  private static Expression leaf(Object triple) {
    if (!(triple instanceof List<?> parts
        && parts.size() == 3
        && parts.get(0) instanceof String column
        && parts.get(1) instanceof String operator)) {
      throw new ArgumentException("Expected a triple of column, operator and value, not " + triple);
    }
    Object value = parts.get(2);
    if (!operator.equals("in") && !operator.equals("not in")) {
      return new FilterRows(column, operator.equals("=") ? "==" : operator, value)
          .condition(Schema.of());
    }
    if (!(value instanceof Collection<?> values)) {
      throw new ArgumentException(
          "'" + operator + "' on column '" + column + "' takes a collection, not " + value);
    }
    Expression in = Expression.field(column).isIn(values);
    return operator.equals("in") ? in : in.not();
  }

  private static boolean isTriple(Object item) {
    return item instanceof List<?> parts && !parts.isEmpty() && parts.get(0) instanceof String;
  }
}
