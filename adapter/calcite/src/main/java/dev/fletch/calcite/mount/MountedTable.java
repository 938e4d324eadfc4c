package dev.fletch.calcite.mount;

import dev.fletch.calcite.table.SourceTable;
import dev.fletch.source.Source;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.TranslatableTable;

/** A table whose scan brings Fletch's rules into the planner. */
final class MountedTable extends SourceTable implements TranslatableTable {
  MountedTable(Source source) {
    super(source);
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    return new MountedScan(context.getCluster(), table);
  }
}
