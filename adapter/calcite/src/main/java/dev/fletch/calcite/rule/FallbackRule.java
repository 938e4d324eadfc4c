package dev.fletch.calcite.rule;

import dev.fletch.calcite.fallback.FletchFallback;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Leaves a node that no other rule took to Calcite's own code. */
final class FallbackRule extends FletchRule<RelNode> {
  FallbackRule() {
    super(RelNode.class, "FletchFallbackRule");
  }

  @Override
  RelNode translate(RelNode rel) {
    return new FletchFallback(
        rel, IntStream.range(0, rel.getInputs().size()).mapToObj(i -> input(rel, i)).toList());
  }
}
