package dev.fletch.expression;

import java.util.List;

/**
 * Compares by value, so operands of one family need no cast: any two numbers, or a date and a
 * timestamp. Against a floating operand, a literal is first rounded to that operand's type.
 */
public record Comparison(Relation relation, Expression left, Expression right)
    implements Expression {
  @Override
  public List<Expression> operands() {
    return List.of(left, right);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Comparison(relation, operands.get(0), operands.get(1));
  }

  @Override
  public String toString() {
    return Expressions.nested(left) + " " + relation.symbol() + " " + Expressions.nested(right);
  }
}
