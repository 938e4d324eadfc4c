package dev.fletch.calcite.rel;

import dev.fletch.calcite.run.RecursionOperator;
import dev.fletch.type.Schema;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** WITH RECURSIVE: the left input starts it, and the right one runs on the latest round's rows. */
public final class FletchRecursion extends BiRel implements FletchRel {
  private final String name;
  private final boolean all;

  /** Both inputs have the same types. */
  public FletchRecursion(RelNode seed, RelNode step, String name, boolean all) {
    super(seed.getCluster(), FletchRel.traits(seed.getCluster()), seed, step);
    this.name = name;
    this.all = all;
    this.rowType = seed.getRowType();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new FletchRecursion(inputs.get(0), inputs.get(1), name, all);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("name", name).item("all", all);
  }

  @Override
  public Stage implement(OperatorBuilder builder, Demand demand) {
    List<Integer> fields = Demand.all(this).fields();
    Schema schema = OperatorBuilder.schema(this, fields);
    return Stage.of(
        new RecursionOperator(
            name,
            schema,
            all,
            builder.result(left),
            table -> builder.withWorkingTable(table).result(right)),
        fields);
  }
}
