package dev.fletch.expression;

import java.util.List;
import java.util.regex.Pattern;

/** A column, by its exact name. */
public record FieldRef(String name) implements Expression {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

  @Override
  public List<Expression> operands() {
    return List.of();
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return this;
  }

  @Override
  public String toString() {
    return PLAIN.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }
}
