package dev.fletch.calcite.fallback;

import dev.fletch.calcite.rel.Demand;
import dev.fletch.calcite.rel.FletchRel;
import dev.fletch.calcite.rel.OperatorBuilder;
import dev.fletch.calcite.rel.Stage;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** One logical node that Calcite runs, between nodes that Fletch runs. */
public final class FletchFallback extends AbstractRelNode implements FletchRel {
  private final RelNode logical;
  private final List<RelNode> inputs;

  public FletchFallback(RelNode logical, List<RelNode> inputs) {
    super(logical.getCluster(), FletchRel.traits(logical.getCluster()));
    this.logical = logical;
    this.inputs = List.copyOf(inputs);
    this.rowType = logical.getRowType();
  }

  @Override
  public List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> others) {
    return new FletchFallback(logical, others);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    for (int i = 0; i < inputs.size(); i++) {
      writer.input("input#" + i, inputs.get(i));
    }
    return writer.item("node", logical.getRelTypeName());
  }

  @Override
  public Stage implement(OperatorBuilder builder, Demand demand) {
    List<Integer> fields = Demand.all(this).fields();
    return Stage.of(
        new FallbackOperator(
            Task.of(logical),
            inputs.stream().map(builder::result).toList(),
            OperatorBuilder.schema(this, fields),
            builder.zone()),
        fields);
  }
}
