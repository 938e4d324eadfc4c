package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchSeries;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;

/** Converts the table function {@code generate_series}. */
final class SeriesRule extends FletchRule<TableFunctionScan> {
  SeriesRule() {
    super(TableFunctionScan.class, SeriesRule::isSeries, "FletchSeriesRule");
  }

  private static boolean isSeries(TableFunctionScan scan) {
    return scan.getCall() instanceof RexCall call
        && call.getOperator().getName().equalsIgnoreCase("generate_series");
  }

  @Override
  RelNode translate(TableFunctionScan scan) {
    return new FletchSeries(
        scan.getCluster(), ((RexCall) scan.getCall()).getOperands(), scan.getRowType());
  }
}
