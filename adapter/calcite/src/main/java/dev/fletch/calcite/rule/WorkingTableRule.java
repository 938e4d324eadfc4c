package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchWorkingTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.schema.TransientTable;
import org.apache.calcite.util.Util;

/** Converts a recursive query's reference to itself. */
final class WorkingTableRule extends FletchRule<TableScan> {
  WorkingTableRule() {
    super(
        TableScan.class,
        scan -> scan.getTable().unwrap(TransientTable.class) != null,
        "FletchWorkingTableRule");
  }

  @Override
  RelNode translate(TableScan scan) {
    return new FletchWorkingTable(
        scan.getCluster(), Util.last(scan.getTable().getQualifiedName()), scan.getRowType());
  }
}
