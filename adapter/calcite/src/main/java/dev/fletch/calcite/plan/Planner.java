package dev.fletch.calcite.plan;

import dev.fletch.calcite.optimize.FilterPushdown;
import dev.fletch.calcite.optimize.JoinOrder;
import dev.fletch.calcite.rule.FletchRules;
import dev.fletch.calcite.subquery.Subqueries;
import dev.fletch.execution.Tuning;
import java.time.ZoneId;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rex.RexBuilder;

/** Plans a query in a fixed series of steps, so that one query always gets one plan. */
public final class Planner {
  private Planner() {}

  /** The cluster in which to convert one statement. It generates no code. */
  public static RelOptCluster newCluster(RexBuilder rexBuilder) {
    RelOptCluster cluster = RelOptCluster.create(new ClusterPlanner(), rexBuilder);
    cluster.setMetadataQuerySupplier(NoMetadata::new);
    return cluster;
  }

  /** Plans what a {@link PlanConverter} made, for a session in this time zone. */
  public static QueryPlan plan(RelRoot query, Tuning tuning, ZoneId zone) {
    RelNode plan = FletchRules.convert(query.rel);
    plan = Subqueries.remove(plan);
    plan = FilterPushdown.apply(plan);
    plan = JoinOrder.apply(plan, zone);
    return new QueryPlan(query.withRel(plan), tuning, zone);
  }
}
