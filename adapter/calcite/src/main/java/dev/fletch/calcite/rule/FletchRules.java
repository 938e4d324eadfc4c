package dev.fletch.calcite.rule;

import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** The rules, and the fixed program that applies them. */
public final class FletchRules {
  private static final HepProgram PROGRAM =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  new ProjectRule(value -> true),
                  new FilterRule(condition -> true),
                  new ScanRule(),
                  new SortRule(),
                  new AggregateRule(),
                  new MixedAggregateRule(),
                  new JoinRule(),
                  new CorrelateRule(),
                  new SetOpRule(),
                  new ValuesRule(),
                  new UnnestRule(),
                  new SeriesRule(),
                  new RecursionRule(),
                  new SpoolRule(),
                  new WorkingTableRule()))
          .addRuleInstance(new FallbackRule())
          .build();

  private FletchRules() {}

  /** A logical plan as Fletch's nodes. Subqueries inside its expressions stay as they are. */
  public static RelNode convert(RelNode logical) {
    HepPlanner planner = new HepPlanner(PROGRAM, null, true, null, RelOptCostImpl.FACTORY);
    planner.setRoot(logical);
    return planner.findBestExp();
  }

  /** For another planner: the rules that fold the expressions which it accepts into a scan. */
  public static List<RelOptRule> pushdown(Predicate<RexNode> accepts) {
    return List.of(new ScanRule(), new FilterRule(accepts), new ProjectRule(accepts));
  }
}
