package dev.fletch.processor;

import dev.fletch.expression.Expression;
import dev.fletch.type.Schema;

/** Keeps the rows for which a filter is false. A row for which it is unknown passes neither. */
public final class FilterRowsNot extends RowFilter {
  private final RowFilter filter;

  public FilterRowsNot(RowFilter filter) {
    this.filter = filter;
  }

  @Override
  public Expression condition(Schema schema) {
    return filter.condition(schema).not();
  }

  @Override
  public boolean isFusable() {
    return filter.isFusable();
  }

  @Override
  public String toString() {
    return "FilterRowsNot(" + filter + ")";
  }
}
