package dev.fletch.evaluate;

import dev.fletch.batch.Batch;
import dev.fletch.column.Bits;
import dev.fletch.column.Column;
import dev.fletch.column.Columns;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.compute.Computation;
import dev.fletch.compute.Condition;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.Literal;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import org.jspecify.annotations.Nullable;

/** The way from an {@link Expression} to code that computes it. */
public final class Evaluator {
  private Evaluator() {}

  /** Binds an expression of any type. */
  public static Computation compile(Expression expression, Schema schema) {
    if (expression instanceof FieldRef field) {
      int index = schema.indexOf(field.name());
      return new Input(index, schema.field(index).type());
    } else if (expression instanceof Literal literal) {
      return new Repeated(literal.value(), literal.type());
    }
    throw new FletchException(ErrorCode.NOT_SUPPORTED, "Cannot compute " + expression);
  }

  /** Binds a boolean expression, to select the rows where it is true. */
  public static Condition condition(Expression expression, Schema schema) {
    Computation truth = compile(expression, schema);
    return (input, rows) -> {
      try (FixedColumn values = (FixedColumn) truth.compute(input, rows)) {
        long[] bits = Bits.read(values.values(), rows.size());
        return rows.pick(Rows.ofBits(Bits.and(bits, Bits.read(values.validity(), rows.size()))));
      }
    };
  }

  private record Input(int index, DataType type) implements Computation {
    @Override
    public Column compute(Batch input, Rows rows) {
      return input.column(index).select(rows, input.memory());
    }
  }

  private record Repeated(@Nullable Object value, DataType type) implements Computation {
    @Override
    public Column compute(Batch input, Rows rows) {
      return Columns.repeat(type, value, rows.size(), input.memory());
    }
  }
}
