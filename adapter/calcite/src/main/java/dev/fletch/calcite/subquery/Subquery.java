package dev.fletch.calcite.subquery;

import dev.fletch.calcite.rel.OuterRow;
import org.apache.calcite.rel.RelNode;

/** A query, and the row of the enclosing query that it may use. */
record Subquery(RelNode rel, OuterRow row) {
  boolean isCorrelated() {
    return row.isUsedBy(rel);
  }

  Subquery with(RelNode other) {
    return new Subquery(other, row);
  }
}
