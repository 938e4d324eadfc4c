package dev.fletch.operator.join;

import dev.fletch.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to join.
 *
 * @param residual what a pair with equal keys must also meet
 * @param buildLeft whether the left side is the one held in memory. Marks, null-aware and single
 *     joins always hold the right
 */
public record JoinSpec(
    JoinKind kind, List<JoinKey> keys, @Nullable Expression residual, boolean buildLeft) {
  public JoinSpec {
    keys = List.copyOf(keys);
    buildLeft &=
        kind != JoinKind.MARK && kind != JoinKind.NULL_AWARE_ANTI && kind != JoinKind.SINGLE;
  }
}
