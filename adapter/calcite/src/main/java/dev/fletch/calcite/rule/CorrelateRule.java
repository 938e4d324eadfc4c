package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchCorrelate;
import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.operator.join.JoinKind;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalCorrelate;

/** Converts a LATERAL join. Most of them become plain joins later, along with the subqueries. */
final class CorrelateRule extends FletchRule<LogicalCorrelate> {
  CorrelateRule() {
    super(LogicalCorrelate.class, "FletchCorrelateRule");
  }

  @Override
  RelNode translate(LogicalCorrelate join) {
    JoinKind kind = JoinKind.valueOf(join.getJoinType().name());
    RelNode lateral =
        new FletchCorrelate(input(join, 0), input(join, 1), kind, join.getVariablesSet());
    return FletchProject.of(lateral, Rexes.fields(lateral), join.getRowType());
  }
}
