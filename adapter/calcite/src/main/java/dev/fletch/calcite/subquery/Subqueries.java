package dev.fletch.calcite.subquery;

import dev.fletch.calcite.rel.FletchCorrelate;
import dev.fletch.calcite.rel.FletchFilter;
import dev.fletch.calcite.rel.FletchJoin;
import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.FletchRel;
import dev.fletch.calcite.rel.OuterRow;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.calcite.rule.FletchRules;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.operator.join.JoinKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** Removes the subqueries from a plan, innermost first. */
public final class Subqueries {
  /** The variables that enclosing queries define. Any other one belongs to the node at hand. */
  private final Set<CorrelationId> enclosing;

  private Subqueries(Set<CorrelationId> enclosing) {
    this.enclosing = enclosing;
  }

  /** A plan of Fletch's nodes, with the same row type and without subqueries. */
  public static RelNode remove(RelNode plan) {
    return new Subqueries(Set.of()).rewrite(plan);
  }

  /** The query of a subquery, converted and without subqueries of its own. */
  Subquery prepare(RexSubQuery subquery) {
    Set<CorrelationId> own = new HashSet<>(RelOptUtil.getVariablesUsed(subquery.rel));
    own.removeAll(enclosing);
    return prepare(FletchRules.convert(subquery.rel), own);
  }

  private Subquery prepare(RelNode query, Set<CorrelationId> own) {
    Set<CorrelationId> visible = new HashSet<>(enclosing);
    visible.addAll(own);
    return new Subquery(new Subqueries(visible).rewrite(query), new OuterRow(own));
  }

  private RelNode rewrite(RelNode node) {
    if (node instanceof FletchCorrelate lateral) {
      Host host = new Host(rewrite(lateral.getLeft()));
      List<RexNode> values = Rexes.fields(host.rel());
      values.addAll(
          host.attach(prepare(lateral.getRight(), lateral.getVariablesSet()), lateral.kind()));
      return FletchProject.of(host.rel(), values, lateral.getRowType());
    }
    RelNode rel = Rexes.withInputs(node, this::rewrite);
    if (((FletchRel) rel).expressions().stream().noneMatch(Subqueries::hasSubquery)) {
      return rel;
    } else if (rel instanceof FletchFilter filter) {
      return filter(filter.getInput(), Rexes.conjuncts(filter.getCondition()));
    } else if (rel instanceof FletchProject project) {
      Host host = new Host(project.getInput());
      List<RexNode> values = new Replacer(host, this).apply(project.getProjects());
      return FletchProject.of(host.rel(), values, project.getRowType());
    } else if (rel instanceof FletchJoin join) {
      return join.kind() == JoinKind.INNER
          ? filter(
              join.with(join.getLeft(), join.getRight(), JoinKind.INNER, List.of()),
              join.conditions())
          : outerJoin(join);
    }
    return rel;
  }

  private RelNode filter(RelNode input, List<RexNode> conditions) {
    Host host = new Host(input);
    conditions.forEach(new Replacer(host, this)::require);
    return FletchProject.of(host.rel(), Rexes.fields(input), input.getRowType());
  }

  /** Each subquery of the condition is attached to the one input that it depends on. */
  private RelNode outerJoin(FletchJoin join) {
    int leftWidth = Rexes.width(join.getLeft());
    int width = Rexes.width(join);
    RexBuilder rexBuilder = join.getCluster().getRexBuilder();
    // Nulls in front give the right input's fields the numbers that they have in the join.
    List<RexNode> padded = Rexes.fields(join.getLeft());
    padded.replaceAll(field -> rexBuilder.makeNullLiteral(field.getType()));
    padded.addAll(Rexes.fields(join.getRight()));
    Host left = new Host(join.getLeft());
    Host right = new Host(FletchProject.of(join.getRight(), padded));
    List<RexNode> onLeft = Rexes.fields(join.getLeft());
    List<RexNode> onRight = new ArrayList<>(Util.skip(Rexes.fields(right.rel()), leftWidth));
    List<Boolean> isLeft = new ArrayList<>();
    List<RexNode> numbered =
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            boolean usesLeft = dependsOnLeft(subquery, leftWidth);
            (usesLeft ? onLeft : onRight)
                .add(new Replacer(usesLeft ? left : right, Subqueries.this).apply(subquery));
            isLeft.add(usesLeft);
            return new RexInputRef(width + isLeft.size() - 1, subquery.getType());
          }
        }.apply(join.conditions());
    FletchJoin joined =
        FletchJoin.of(
            FletchProject.of(left.rel(), onLeft),
            FletchProject.of(right.rel(), onRight),
            join.kind(),
            List.of());
    List<RexNode> all = Rexes.fields(joined);
    List<RexNode> fields = new ArrayList<>(all.subList(0, leftWidth));
    int nextLeft = leftWidth;
    int nextRight = onLeft.size() + width - leftWidth;
    fields.addAll(all.subList(onLeft.size(), nextRight));
    for (boolean usesLeft : isLeft) {
      fields.add(all.get(usesLeft ? nextLeft++ : nextRight++));
    }
    List<RexNode> conditions =
        numbered.stream().map(each -> Rexes.replaceInputs(each, fields::get)).toList();
    return FletchProject.of(
        joined.with(joined.getLeft(), joined.getRight(), join.kind(), conditions),
        fields,
        join.getRowType());
  }

  private boolean dependsOnLeft(RexSubQuery subquery, int leftWidth) {
    Subquery prepared = prepare(subquery);
    ImmutableBitSet used =
        prepared.row().fieldsUsedBy(prepared.rel()).union(Rexes.inputs(subquery));
    if (used.length() > leftWidth && used.nextSetBit(0) < leftWidth) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED,
          "A subquery in the ON clause of an outer join can use the columns of one side only;"
              + " write the join as LEFT JOIN LATERAL");
    }
    return used.length() <= leftWidth;
  }

  private static boolean hasSubquery(RexNode node) {
    return RexUtil.SubQueryFinder.find(node) != null;
  }
}
