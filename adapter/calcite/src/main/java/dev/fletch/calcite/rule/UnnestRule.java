package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.FletchUnnest;
import dev.fletch.calcite.rel.Rexes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** Converts UNNEST, which spreads a struct element, or a map's entry, over several fields. */
final class UnnestRule extends FletchRule<Uncollect> {
  UnnestRule() {
    super(Uncollect.class, "FletchUnnestRule");
  }

  @Override
  RelNode translate(Uncollect uncollect) {
    RelNode lists = input(uncollect, 0);
    RelNode unnest = new FletchUnnest(lists, Rexes.fields(lists), false);
    List<RexNode> fields = Util.skip(Rexes.fields(unnest), Rexes.width(lists));
    List<RexNode> values = new ArrayList<>();
    for (RexNode element : Util.skipLast(fields)) {
      if (element.getType().isStruct()) {
        for (int i = 0; i < element.getType().getFieldCount(); i++) {
          values.add(uncollect.getCluster().getRexBuilder().makeFieldAccess(element, i));
        }
      } else {
        values.add(element);
      }
    }
    values.add(Util.last(fields));
    return FletchProject.of(unnest, values, uncollect.getRowType());
  }
}
