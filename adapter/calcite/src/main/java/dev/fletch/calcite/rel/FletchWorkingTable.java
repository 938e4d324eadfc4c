package dev.fletch.calcite.rel;

import dev.fletch.error.TypeMismatchException;
import dev.fletch.expression.Expression;
import dev.fletch.operator.Fusion;
import dev.fletch.operator.Operator;
import dev.fletch.operator.simple.ProjectOperator;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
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
    boolean narrower = false;
    for (int field : fields) {
      DataType found = rows.schema().field(field).type();
      requireNoRounding(found, schema.field(field));
      narrower |= !found.equals(schema.field(field).type());
    }
    List<Expression> columns = rows.schema().names().stream().map(Expression::field).toList();
    return Stage.of(narrower ? new ProjectOperator(rows, columns, schema) : rows, fields);
  }

  /**
   * The table has the types of the first part alone. Overflow shows as an error; rounding would
   * not.
   */
  private void requireNoRounding(DataType found, Field declared) {
    DataType type = declared.type();
    boolean exact = found.isNumeric() && !found.isFloating() && found.scale() == type.scale();
    if (!found.equals(type) && !(exact && type.isNumeric())) {
      throw new TypeMismatchException(
          "Column '"
              + declared.name()
              + "' of the recursive query '"
              + name
              + "' starts as "
              + type
              + " but goes on as "
              + found
              + "; cast both parts to one type");
    }
  }
}
