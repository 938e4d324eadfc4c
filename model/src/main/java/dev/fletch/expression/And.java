package dev.fletch.expression;

import java.util.ArrayList;
import java.util.List;

/** True where all operands are. An operand never fails on a row that an earlier one rejects. */
public record And(List<Expression> operands) implements Expression {
  public And {
    operands = List.copyOf(operands);
  }

  /** The flat conjunction of any number of conditions. */
  public static Expression of(List<? extends Expression> conditions) {
    List<Expression> flat = new ArrayList<>();
    conditions.forEach(condition -> flat.addAll(Expressions.conjuncts(condition)));
    return flat.isEmpty() ? Literal.TRUE : flat.size() == 1 ? flat.get(0) : new And(flat);
  }

  @Override
  public Expression withOperands(List<Expression> others) {
    return of(others);
  }

  @Override
  public String toString() {
    return Expressions.join(operands, " AND ");
  }
}
