package dev.fletch.calcite.rel;

import dev.fletch.expression.Expression;
import dev.fletch.operator.Fusion;
import dev.fletch.operator.Operator;
import dev.fletch.operator.simple.ProjectOperator;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** The rows of the latest round of an enclosing {@link FletchRecursion}. */
public final class FletchWorkingTable extends AbstractRelNode implements FletchRel {
  private final String name;

  public FletchWorkingTable(RelOptCluster cluster, String name, RelDataType rowType) {
    super(cluster, FletchRel.traits(cluster));
    this.name = name;
    this.rowType = rowType;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("name", name);
  }

  @Override
  public Stage implement(OperatorBuilder builder, Demand demand) {
    Operator rows = Fusion.scan(builder.workingTable(name));
    List<Integer> fields = Demand.all(this).fields();
    Schema schema = OperatorBuilder.schema(this, fields);
    for (int field : fields) {
      DataType found = rows.schema().field(field).type();
      if (!found.equals(schema.field(field).type())) {
        // Calcite types the table by the first part alone, even where the second is wider.
        List<Expression> columns = rows.schema().names().stream().map(Expression::field).toList();
        return Stage.of(new ProjectOperator(rows, columns, schema), fields);
      }
    }
    return Stage.of(rows, fields);
  }
}
