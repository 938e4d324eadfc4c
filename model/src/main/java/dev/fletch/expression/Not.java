package dev.fletch.expression;

import java.util.List;

/** The negation of a condition; an unknown stays unknown. */
public record Not(Expression operand) implements Expression {
  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Not(operands.get(0));
  }

  @Override
  public String toString() {
    return operand instanceof IsNull test
        ? Expressions.nested(test.operand()) + " IS NOT NULL"
        : "NOT " + Expressions.nested(operand);
  }
}
