package dev.fletch.calcite.rel;

import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Recognises the conditions that a hash table can serve. */
final class JoinKeys {
  private JoinKeys() {}

  /**
   * The operands of an equality between a join's inputs, the left input's first; none for any other
   * condition.
   */
  static List<RexNode> sides(RexNode condition, int leftWidth) {
    if (!condition.isA(SqlKind.EQUALS) && !condition.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
      return List.of();
    }
    RexNode first = ((RexCall) condition).getOperands().get(0);
    RexNode second = ((RexCall) condition).getOperands().get(1);
    if (isAcross(first, second, leftWidth)) {
      return List.of(first, second);
    }
    return isAcross(second, first, leftWidth) ? List.of(second, first) : List.of();
  }

  private static boolean isAcross(RexNode onLeft, RexNode onRight, int leftWidth) {
    ImmutableBitSet left = Rexes.inputs(onLeft);
    return !left.isEmpty()
        && left.length() <= leftWidth
        && Rexes.inputs(onRight).nextSetBit(0) >= leftWidth;
  }
}
