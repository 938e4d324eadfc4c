package dev.fletch.expression;

import java.util.List;

/** One field of a struct. */
public record Member(Expression operand, String name) implements Expression {
  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Member(operands.get(0), name);
  }

  @Override
  public String toString() {
    return Expressions.nested(operand) + "." + new FieldRef(name);
  }
}
