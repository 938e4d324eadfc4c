package dev.fletch.expression;

import dev.fletch.type.DataType;
import java.util.List;

/**
 * A conversion. Between zoned and other types it counts in UTC.
 *
 * @param orNull whether a value that does not convert gives null in place of an error
 */
public record Cast(Expression operand, DataType type, boolean orNull) implements Expression {
  public Cast(Expression operand, DataType type) {
    this(operand, type, false);
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Cast(operands.get(0), type, orNull);
  }

  @Override
  public String toString() {
    return (orNull ? "TRY_CAST(" : "CAST(") + operand + " AS " + type + ")";
  }
}
