package dev.fletch.processor;

import dev.fletch.expression.Expression;
import dev.fletch.expression.Or;
import dev.fletch.type.Schema;
import java.util.List;

/** Keeps the rows that pass any of two or more filters. */
public final class FilterRowsAny extends RowFilter {
  private final List<RowFilter> filters;

  public FilterRowsAny(List<? extends RowFilter> filters) {
    this.filters = atLeastTwo(filters, "FilterRowsAny");
  }

  public FilterRowsAny(RowFilter... filters) {
    this(List.of(filters));
  }

  @Override
  public Expression condition(Schema schema) {
    return Or.of(filters.stream().map(filter -> filter.condition(schema)).toList());
  }

  @Override
  public boolean isFusable() {
    return filters.stream().allMatch(RowFilter::isFusable);
  }

  @Override
  public String toString() {
    return describe("FilterRowsAny", filters);
  }
}
