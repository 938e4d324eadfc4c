package dev.fletch.calcite.rel;

import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * One row of an enclosing query, as its subqueries see it.
 *
 * @param variables Calcite may use several for the same row
 */
public record OuterRow(Set<CorrelationId> variables) {
  /** The fields of the row that an expression uses. */
  public ImmutableBitSet fieldsUsedBy(RexNode node) {
    ImmutableBitSet.Builder fields = ImmutableBitSet.builder();
    replace(
        node,
        access -> {
          fields.set(access.getField().getIndex());
          return access;
        });
    return fields.build();
  }

  /** The fields of the row that a plan without subqueries uses. */
  public ImmutableBitSet fieldsUsedBy(RelNode rel) {
    ImmutableBitSet.Builder fields = ImmutableBitSet.builder();
    ((FletchRel) rel).expressions().forEach(node -> fields.addAll(fieldsUsedBy(node)));
    rel.getInputs().forEach(input -> fields.addAll(fieldsUsedBy(input)));
    return fields.build();
  }

  public boolean isUsedBy(RexNode node) {
    return !fieldsUsedBy(node).isEmpty();
  }

  public boolean isUsedBy(RelNode rel) {
    return !variables.isEmpty() && !fieldsUsedBy(rel).isEmpty();
  }

  /** An expression of a subquery, as a join sees it that has the outer row on its left. */
  public RexNode joined(RexNode node, int leftWidth) {
    return replace(
        RexUtil.shift(node, leftWidth),
        access -> new RexInputRef(access.getField().getIndex(), access.getType()));
  }

  private RexNode replace(RexNode node, Function<RexFieldAccess, RexNode> replacement) {
    return node.accept(
        new RexShuttle() {
          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            return access.getReferenceExpr() instanceof RexCorrelVariable variable
                    && variables.contains(variable.id)
                ? replacement.apply(access)
                : super.visitFieldAccess(access);
          }
        });
  }
}
