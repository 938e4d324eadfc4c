package dev.fletch.store.index.route;

import dev.fletch.expression.And;
import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.InList;
import dev.fletch.expression.IsNull;
import dev.fletch.expression.Literal;
import dev.fletch.expression.Not;
import dev.fletch.expression.Or;
import dev.fletch.expression.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition as alternatives, each a conjunction of leaves. */
public final class Terms {
  /** Past this many terms, a condition is shown as the tree that it is. */
  public static final int MOST = 1024;

  private Terms() {}

  /** The leaves of a condition without NOT above them, in written order; none for TRUE. */
  public static List<Expression> leaves(Expression condition) {
    if (!isJunction(condition)) {
      return List.of(condition);
    }
    List<Expression> leaves = new ArrayList<>();
    for (Expression operand : condition.operands()) {
      leaves.addAll(leaves(operand));
    }
    return leaves;
  }

  /** Each term as indexes into {@link #leaves}, or nothing if there are too many. */
  public static Optional<List<List<Integer>>> flatten(Expression condition) {
    return Optional.ofNullable(flatten(condition, new AtomicInteger()));
  }

  /** What a plan calls a leaf: its column and its operator, such as {@code amount >=}. */
  public static String label(Expression leaf) {
    boolean negated = leaf instanceof Not;
    Expression test = negated ? leaf.operands().get(0) : leaf;
    if (test instanceof Comparison comparison && comparison.left() instanceof Literal) {
      return comparison.right() + " " + symbol(comparison.relation().mirrored());
    } else if (test instanceof Comparison comparison && comparison.right() instanceof Literal) {
      return comparison.left() + " " + symbol(comparison.relation());
    } else if (test instanceof InList in) {
      return in.operand() + (negated ? " not in" : " in");
    } else if (test instanceof IsNull nulls) {
      return nulls.operand() + (negated ? " isValid" : " isNull");
    }
    return leaf.toString();
  }

  static boolean isJunction(Expression condition) {
    return condition instanceof And || condition instanceof Or;
  }

  private static @Nullable List<List<Integer>> flatten(Expression condition, AtomicInteger next) {
    if (!isJunction(condition)) {
      return List.of(List.of(next.getAndIncrement()));
    }
    List<List<Integer>> terms =
        new ArrayList<>(condition instanceof And ? List.of(List.of()) : List.of());
    for (Expression operand : condition.operands()) {
      List<List<Integer>> own = flatten(operand, next);
      if (own == null
          || (condition instanceof And ? terms.size() * own.size() : terms.size() + own.size())
              > MOST) {
        return null;
      }
      if (condition instanceof And) {
        terms =
            terms.stream()
                .flatMap(
                    term ->
                        own.stream()
                            .map(more -> Stream.concat(term.stream(), more.stream()).toList()))
                .toList();
      } else {
        terms.addAll(own);
      }
    }
    return terms;
  }

  private static String symbol(Relation relation) {
    return switch (relation) {
      case EQUAL -> "==";
      case NOT_EQUAL -> "!=";
      default -> relation.symbol();
    };
  }
}
