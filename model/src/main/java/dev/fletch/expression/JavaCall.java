package dev.fletch.expression;

import dev.fletch.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Java code that is called for each row, nulls included, from any number of threads. */
public record JavaCall(String name, List<Expression> operands, DataType type, Body body)
    implements Expression {
  /** Arguments and result are of the Java classes that {@link TypeKind} names. */
  public interface Body {
    /** The result for one row. */
    @Nullable Object apply(List<@Nullable Object> arguments);
  }

  public JavaCall {
    operands = List.copyOf(operands);
  }

  @Override
  public Expression withOperands(List<Expression> others) {
    return new JavaCall(name, others, type, body);
  }

  @Override
  public String toString() {
    return name + "(" + Expressions.join(operands, ", ") + ")";
  }
}
