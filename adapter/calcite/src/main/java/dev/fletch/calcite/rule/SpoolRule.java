package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.FletchRecursion;
import dev.fletch.calcite.rel.Rexes;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableSpool;

/** Drops the writes to a recursive query's table, which {@link FletchRecursion} does itself. */
final class SpoolRule extends FletchRule<TableSpool> {
  SpoolRule() {
    super(TableSpool.class, "FletchSpoolRule");
  }

  @Override
  RelNode translate(TableSpool spool) {
    RelNode input = input(spool, 0);
    return FletchProject.of(input, Rexes.fields(input), spool.getRowType());
  }
}
