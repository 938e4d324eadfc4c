package dev.fletch.calcite.compile;

import com.google.common.collect.ImmutableList;
import dev.fletch.calcite.function.Constants;
import dev.fletch.calcite.function.LiteralValues;
import dev.fletch.calcite.function.RexValues;
import dev.fletch.calcite.function.ScalarOperator;
import dev.fletch.calcite.plan.PlanConverter;
import dev.fletch.calcite.types.Types;
import dev.fletch.calcite.validate.Validator;
import dev.fletch.expression.Literal;
import dev.fletch.type.DataType;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's converter, which leaves Fletch's operators and all constants to make their own nodes.
 */
final class RelConverter extends PlanConverter {
  private final Validator names;
  private final ZoneId zone;

  RelConverter(
      Validator validator, Prepare.CatalogReader tables, RelOptCluster cluster, ZoneId zone) {
    super(validator, tables, cluster, RelConverter::standard);
    this.names = validator;
    this.zone = zone;
  }

  /** Most statements never get here, and so never load that table. */
  private static @Nullable SqlRexConvertlet standard(SqlCall call) {
    return StandardConvertletTable.INSTANCE.get(call);
  }

  /** Converts a validated query. The names of the root's fields are distinct. */
  RelRoot convert(SqlNode query) {
    RelNode rel = convertQueryRecursive(query, true, null).rel;
    return RelRoot.of(rel, names.getValidatedNodeType(query), query.getKind());
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard blackboard) {
    if (node instanceof SqlCall call && call.getOperator() instanceof ScalarOperator operator) {
      return operator.convert(call, rexBuilder, blackboard::convertExpression);
    } else if (node.getKind() == SqlKind.AS) {
      return blackboard.convertExpression(SqlUtil.stripAs(node));
    }
    Literal constant = Constants.valueOf(node);
    return constant == null
        ? super.convertExtendedExpression(node, blackboard)
        : RexValues.toRex(rexBuilder, constant);
  }

  @Override
  protected void convertFrom(
      Blackboard blackboard, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
    RelNode values =
        from != null && from.getKind() == SqlKind.VALUES && fieldNames != null
            ? literalRows((SqlCall) from, fieldNames)
            : null;
    if (values == null) {
      super.convertFrom(blackboard, from, fieldNames);
    } else {
      blackboard.setRoot(values, true);
    }
  }

  /**
   * A chain of unions as one node, since the planner's time grows with the square of their number.
   */
  @Override
  protected RelNode convertSetOp(SqlCall call) {
    if (call.getKind() != SqlKind.UNION) {
      return super.convertSetOp(call);
    }
    Deque<SqlNode> queries = new ArrayDeque<>();
    SqlNode left = call;
    RelDataType type = names.getValidatedNodeType(call);
    // Widening the first inputs later than Calcite would could change which of their rows are
    // equal.
    while (left instanceof SqlCall union
        && union.getOperator() == call.getOperator()
        && SqlTypeUtil.equalAsStructSansNullability(
            typeFactory, type, names.getValidatedNodeType(left), null)) {
      queries.push(union.operand(1));
      left = union.operand(0);
    }
    queries.push(left);
    if (queries.size() <= 2 || isRecursive(call)) {
      return super.convertSetOp(call);
    }
    List<RelNode> inputs = new ArrayList<>();
    for (SqlNode query : queries) {
      inputs.add(convertQueryRecursive(query, false, null).project());
    }
    return LogicalUnion.create(inputs, ((SqlSetOperator) call.getOperator()).isAll());
  }

  private boolean isRecursive(SqlCall union) {
    SqlValidatorNamespace namespace = names.getNamespace(union);
    return namespace != null
        && namespace.getEnclosingNode() instanceof SqlWithItem item
        && item.recursive.booleanValue();
  }

  /** VALUES as one node if it holds only constants. Calcite would make a union of its rows. */
  private @Nullable RelNode literalRows(SqlCall values, List<String> fieldNames) {
    List<RelDataType> types = RelOptUtil.getFieldTypeList(names.getValidatedNodeType(values));
    ImmutableList.Builder<ImmutableList<RexLiteral>> rows = ImmutableList.builder();
    for (SqlNode row : values.getOperandList()) {
      ImmutableList.Builder<RexLiteral> cells = ImmutableList.builder();
      for (int i = 0; i < types.size(); i++) {
        Literal constant = Constants.valueOf(((SqlCall) row).operand(i));
        DataType type = Types.toDataType(types.get(i));
        if (constant == null
            || !LiteralValues.existFor(type)
            || !(RexValues.toRex(rexBuilder, LiteralValues.cast(constant, type, zone))
                instanceof RexLiteral cell)) {
          return null;
        }
        cells.add(cell);
      }
      rows.add(cells.build());
    }
    return LogicalValues.create(
        cluster, typeFactory.createStructType(types, fieldNames), rows.build());
  }
}
