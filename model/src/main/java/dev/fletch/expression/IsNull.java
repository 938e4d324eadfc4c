package dev.fletch.expression;

import java.util.List;

/** Whether a value is null; never unknown. */
public record IsNull(Expression operand) implements Expression {
  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new IsNull(operands.get(0));
  }

  @Override
  public String toString() {
    return Expressions.nested(operand) + " IS NULL";
  }
}
