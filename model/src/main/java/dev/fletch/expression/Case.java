package dev.fletch.expression;

import dev.fletch.error.ArgumentException;
import dev.fletch.type.DataType;
import java.util.List;

/**
 * The result of the first true condition, cast to {@code type}. Each part is computed only for the
 * rows that reach it.
 *
 * @param operands conditions and their results in turn, and last the result for all other rows
 */
public record Case(List<Expression> operands, DataType type) implements Expression {
  public Case {
    operands = List.copyOf(operands);
    if (operands.size() % 2 == 0) {
      throw new ArgumentException("CASE takes pairs of condition and result, and one more result");
    }
  }

  @Override
  public Expression withOperands(List<Expression> others) {
    return new Case(others, type);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      text.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
    }
    return text + " ELSE " + operands.get(operands.size() - 1) + " END";
  }
}
