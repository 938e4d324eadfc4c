package dev.fletch.processor;

import dev.fletch.expression.And;
import dev.fletch.expression.Expression;
import dev.fletch.type.Schema;
import java.util.List;

/** Keeps the rows that pass all of two or more filters. */
public final class FilterRowsAll extends RowFilter {
  private final List<RowFilter> filters;

  public FilterRowsAll(List<? extends RowFilter> filters) {
    this.filters = atLeastTwo(filters, "FilterRowsAll");
  }

  public FilterRowsAll(RowFilter... filters) {
    this(List.of(filters));
  }

  /** The filters, in order. A pipeline fuses the leading ones even if a later one cannot be. */
  public List<RowFilter> filters() {
    return filters;
  }

  @Override
  public Expression condition(Schema schema) {
    return And.of(filters.stream().map(filter -> filter.condition(schema)).toList());
  }

  @Override
  public boolean isFusable() {
    return filters.stream().allMatch(RowFilter::isFusable);
  }

  @Override
  public String toString() {
    return describe("FilterRowsAll", filters);
  }
}
