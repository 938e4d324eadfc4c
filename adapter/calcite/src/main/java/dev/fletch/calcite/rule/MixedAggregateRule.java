package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchAggregate;
import dev.fletch.calcite.rel.FletchJoin;
import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.operator.join.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Splits an aggregate of which Fletch lacks some functions into two, joined on their keys. The
 * fallback then computes only the rare functions, and the others stay exact.
 */
final class MixedAggregateRule extends FletchRule<Aggregate> {
  MixedAggregateRule() {
    super(Aggregate.class, MixedAggregateRule::isMixed, "FletchMixedAggregateRule");
  }

  private static boolean isMixed(Aggregate aggregate) {
    long own = aggregate.getAggCallList().stream().filter(FletchAggregate::supports).count();
    return Aggregate.isSimple(aggregate) && own > 0 && own < aggregate.getAggCallList().size();
  }

  @Override
  RelNode translate(Aggregate aggregate) {
    Map<Boolean, List<AggregateCall>> calls =
        aggregate.getAggCallList().stream()
            .collect(Collectors.partitioningBy(FletchAggregate::supports));
    RelNode own = part(aggregate, Objects.requireNonNull(calls.get(true)));
    RelNode rare = part(aggregate, Objects.requireNonNull(calls.get(false)));
    RexBuilder rexBuilder = aggregate.getCluster().getRexBuilder();
    List<RexNode> fields = Rexes.fields(FletchJoin.of(own, rare, JoinKind.INNER, List.of()));
    int keys = aggregate.getGroupCount();
    List<RexNode> sameGroup = new ArrayList<>();
    for (int key = 0; key < keys; key++) {
      sameGroup.add(
          rexBuilder.makeCall(
              SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
              fields.get(key),
              fields.get(Rexes.width(own) + key)));
    }
    List<RexNode> values = new ArrayList<>(fields.subList(0, keys));
    int nextOwn = keys;
    int nextRare = Rexes.width(own) + keys;
    for (AggregateCall call : aggregate.getAggCallList()) {
      values.add(fields.get(FletchAggregate.supports(call) ? nextOwn++ : nextRare++));
    }
    return FletchProject.of(
        FletchJoin.of(own, rare, JoinKind.INNER, sameGroup), values, aggregate.getRowType());
  }

  private static RelNode part(Aggregate aggregate, List<AggregateCall> calls) {
    return converted(
        aggregate.copy(
            aggregate.getTraitSet(), aggregate.getInput(), aggregate.getGroupSet(), null, calls));
  }
}
