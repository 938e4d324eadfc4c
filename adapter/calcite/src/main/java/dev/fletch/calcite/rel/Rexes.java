package dev.fletch.calcite.rel;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Small rewrites of nodes and their expressions, which keep their order and simplify nothing. */
public final class Rexes {
  private Rexes() {}

  /** The expression with something else in the place of each input field. */
  public static RexNode replaceInputs(RexNode node, IntFunction<RexNode> replacement) {
    return node.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            return replacement.apply(ref.getIndex());
          }
        });
  }

  /**
   * The expression as Calcite's nodes require it: with flat ANDs and ORs, and with its fields typed
   * as the input has them, which may differ in nullability.
   */
  public static RexNode over(RelNode input, RexNode node) {
    return node.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            return RexInputRef.of(ref.getIndex(), input.getRowType());
          }

          @Override
          public RexNode visitCall(RexCall call) {
            List<RexNode> operands = apply(call.getOperands());
            boolean connects = call.isA(SqlKind.AND) || call.isA(SqlKind.OR);
            return call.clone(
                call.getType(),
                connects ? List.copyOf(RexUtil.flatten(operands, call.getOperator())) : operands);
          }
        });
  }

  /** A reference to each field of a node, in a list that can grow. */
  public static List<RexNode> fields(RelNode rel) {
    List<RexNode> fields = new ArrayList<>();
    for (RelDataTypeField field : rel.getRowType().getFieldList()) {
      fields.add(new RexInputRef(field.getIndex(), field.getType()));
    }
    return fields;
  }

  /** A node over what {@code change} makes of each of its inputs; itself if nothing changes. */
  public static RelNode withInputs(RelNode rel, UnaryOperator<RelNode> change) {
    List<RelNode> inputs = rel.getInputs().stream().map(change).toList();
    return inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
  }

  public static int width(RelNode rel) {
    return rel.getRowType().getFieldCount();
  }

  /** The input fields that an expression reads. */
  public static ImmutableBitSet inputs(RexNode node) {
    return RelOptUtil.InputFinder.bits(node);
  }

  /** The operands of nested ANDs in written order, in a list that can grow. */
  public static List<RexNode> conjuncts(RexNode condition) {
    List<RexNode> conjuncts = new ArrayList<>();
    if (condition instanceof RexCall call && call.isA(SqlKind.AND)) {
      call.getOperands().forEach(operand -> conjuncts.addAll(conjuncts(operand)));
    } else if (!(condition instanceof RexLiteral && condition.isAlwaysTrue())) {
      conjuncts.add(condition);
    }
    return conjuncts;
  }

  /** The flat conjunction. */
  public static RexNode and(RexBuilder rexBuilder, List<RexNode> conditions) {
    List<RexNode> flat = new ArrayList<>();
    conditions.forEach(condition -> flat.addAll(conjuncts(condition)));
    if (flat.size() < 2) {
      return flat.isEmpty() ? rexBuilder.makeLiteral(true) : flat.get(0);
    }
    return rexBuilder.makeCall(SqlStdOperatorTable.AND, flat);
  }

  /** The expression as exactly this type. */
  public static RexNode as(RexBuilder rexBuilder, RelDataType type, RexNode node) {
    return node.getType().equals(type) ? node : rexBuilder.makeAbstractCast(type, node, false);
  }
}
