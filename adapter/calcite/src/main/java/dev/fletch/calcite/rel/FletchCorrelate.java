package dev.fletch.calcite.rel;

import dev.fletch.calcite.run.CorrelatedLoop;
import dev.fletch.expression.Expression;
import dev.fletch.operator.Operator;
import dev.fletch.operator.join.JoinKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.CorrelationId;

/** A join whose right input runs anew for each left row, which it sees through variables. */
public final class FletchCorrelate extends BiRel implements FletchRel {
  private final JoinKind kind;
  private final Set<CorrelationId> variables;

  /** The kind is INNER, LEFT or SINGLE. */
  public FletchCorrelate(RelNode left, RelNode right, JoinKind kind, Set<CorrelationId> variables) {
    super(left.getCluster(), FletchRel.traits(left.getCluster()), left, right);
    this.kind = kind;
    this.variables = Set.copyOf(variables);
    this.rowType = FletchJoin.rowType(left, right, kind);
  }

  public JoinKind kind() {
    return kind;
  }

  @Override
  public Set<CorrelationId> getVariablesSet() {
    return variables;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new FletchCorrelate(inputs.get(0), inputs.get(1), kind, variables);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("kind", kind).item("variables", variables);
  }

  @Override
  public Stage implement(OperatorBuilder builder, Demand demand) {
    int leftWidth = Rexes.width(left);
    List<Integer> bound = new OuterRow(variables).fieldsUsedBy(right).asList();
    Demand leftDemand = demand.slice(0, leftWidth).addFields(bound);
    Stage outer = builder.input(left, leftDemand);
    List<Integer> keys = bound.stream().map(outer::position).toList();
    List<Integer> innerFields = demand.slice(leftWidth, Integer.MAX_VALUE).fields();
    Names names = new Names(outer.operator().schema().names());
    List<String> innerNames =
        OperatorBuilder.schema(right, innerFields).names().stream().map(names::claim).toList();
    Function<List<? extends Expression>, Operator> inner =
        values ->
            builder
                .withOuterRow(variables, field -> values.get(bound.indexOf(field)))
                .result(right, innerFields, innerNames);
    Map<Integer, String> columns = new HashMap<>(outer.columns());
    for (int i = 0; i < innerFields.size(); i++) {
      columns.put(leftWidth + innerFields.get(i), innerNames.get(i));
    }
    return new Stage(new CorrelatedLoop(outer.operator(), keys, kind, inner), columns);
  }
}
