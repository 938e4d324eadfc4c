package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchRecursion;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.util.Util;

/** Converts WITH RECURSIVE. */
final class RecursionRule extends FletchRule<RepeatUnion> {
  RecursionRule() {
    super(RepeatUnion.class, "FletchRecursionRule");
  }

  @Override
  RelNode translate(RepeatUnion union) {
    String name = Util.last(Objects.requireNonNull(union.getTransientTable()).getQualifiedName());
    return new FletchRecursion(conformedInput(union, 0), conformedInput(union, 1), name, union.all);
  }
}
