package dev.fletch.processor;

import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.JavaCall;
import dev.fletch.expression.Literal;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows for which one condition is true.
 *
 * <pre>{@code
 * new FilterRows("fare", ">", 10)
 * FilterRows.columns("paid", "<", "due")
 * FilterRows.where(field("city").isIn("Oslo", "Lima"))
 * }</pre>
 *
 * <p>Numbers of different types compare by value. Nothing else is cast: text against a number is a
 * {@link TypeMismatchException}.
 */
public final class FilterRows extends RowFilter {
  /** The row that {@link #compiled} speaks of. */
  public interface Columns {
    /** The column of this name. */
    Expression get(String column);
  }

  /** The row that {@link #rowByRow} tests. */
  public interface Row {
    /** A cell, as the Java class that {@link TypeKind} names. */
    @Nullable Object get(String column);
  }

  private final Function<Schema, Expression> condition;
  private final @Nullable Expression fusable;

  /**
   * Compares a column with a value.
   *
   * @param operator one of {@code == != < <= > >=}, their spellings {@code eq ne lt le gt ge},
   *     {@code starts_with} or {@code ends_with}
   */
  public FilterRows(String column, String operator, @Nullable Object value) {
    this(Operators.apply(new FieldRef(column), operator, Literal.of(value)));
  }

  private FilterRows(Expression expression) {
    this(schema -> expression, expression);
  }

  private FilterRows(Function<Schema, Expression> condition, @Nullable Expression fusable) {
    this.condition = condition;
    this.fusable = fusable;
  }

  /** Compares two columns. */
  public static FilterRows columns(String left, String operator, String right) {
    return new FilterRows(Operators.apply(new FieldRef(left), operator, new FieldRef(right)));
  }

  public static FilterRows where(Expression condition) {
    return new FilterRows(condition);
  }

  /** Calls the lambda once, to build an expression: {@code r -> r.get("net").times(2).gt(90)}. */
  public static FilterRows compiled(Function<Columns, Expression> condition) {
    return new FilterRows(condition.apply(FieldRef::new));
  }

  /** Calls any Java code for each row, after the scan and from several threads. */
  public static FilterRows rowByRow(Predicate<Row> predicate) {
    Function<Schema, Expression> call =
        schema ->
            new JavaCall(
                "rowByRow",
                schema.names().stream().map(Expression::field).toList(),
                DataType.BOOLEAN,
                cells -> predicate.test(column -> cells.get(schema.indexOf(column))));
    return new FilterRows(call, null);
  }

  @Override
  public Expression condition(Schema schema) {
    return condition.apply(schema);
  }

  @Override
  public boolean isFusable() {
    return fusable != null;
  }

  @Override
  public String toString() {
    return "FilterRows(" + (fusable == null ? "row by row" : fusable) + ")";
  }
}
