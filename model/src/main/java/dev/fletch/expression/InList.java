package dev.fletch.expression;

import java.util.List;

/** Whether a value equals one of some constants, each compared as {@link Comparison} does. */
public record InList(Expression operand, List<Literal> values) implements Expression {
  public InList {
    values = List.copyOf(values);
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new InList(operands.get(0), values);
  }

  @Override
  public String toString() {
    return Expressions.nested(operand) + " IN (" + Expressions.join(values, ", ") + ")";
  }
}
