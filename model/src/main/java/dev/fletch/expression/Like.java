package dev.fletch.expression;

import java.util.List;

/**
 * Text against a constant pattern, minding letter case: {@code %} is any run of characters, {@code
 * _} is one code point, and a backslash makes the next character plain.
 */
public record Like(Expression operand, String pattern) implements Expression {
  /** The pattern that matches exactly this text. */
  public static String quote(String text) {
    return text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_");
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Like(operands.get(0), pattern);
  }

  @Override
  public String toString() {
    return Expressions.nested(operand) + " LIKE " + Literal.of(pattern);
  }
}
