package dev.fletch.expression;

import java.util.ArrayList;
import java.util.List;

/** True where any operand is. An operand never fails on a row that an earlier one accepts. */
public record Or(List<Expression> operands) implements Expression {
  public Or {
    operands = List.copyOf(operands);
  }

  /** The flat disjunction of any number of conditions. */
  public static Expression of(List<? extends Expression> conditions) {
    List<Expression> flat = new ArrayList<>();
    for (Expression condition : conditions) {
      flat.addAll(condition instanceof Or or ? or.operands : List.of(condition));
    }
    return flat.isEmpty() ? Literal.FALSE : flat.size() == 1 ? flat.get(0) : new Or(flat);
  }

  @Override
  public Expression withOperands(List<Expression> others) {
    return of(others);
  }

  @Override
  public String toString() {
    return Expressions.join(operands, " OR ");
  }
}
