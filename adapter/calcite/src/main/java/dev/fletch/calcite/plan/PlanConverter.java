package dev.fletch.calcite.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.fletch.calcite.function.UnnestCall;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.ViewExpanders;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Converts SQL into the form that {@link Planner#plan} takes.
 *
 * <p>A subquery in the HAVING or select list of a grouped query sees the row of a group. Calcite
 * first points its references at the row of the FROM clause, and then renumbers only some of them.
 * Here each one is made for the group's row at once.
 */
public abstract class PlanConverter extends SqlToRelConverter {
  /**
   * Calcite is told to change nothing on its own. Its simplifications follow other rules than
   * Fletch's for NaN, text order and errors, and merging projections breaks correlated subqueries.
   */
  private static final Config SETTINGS =
      SqlToRelConverter.config()
          .withExpand(false)
          .withDecorrelationEnabled(false)
          .withTrimUnusedFields(false)
          .withRemoveSortInSubQuery(false)
          .withAddJsonTypeOperatorEnabled(false)
          .withInSubQueryThreshold(Integer.MAX_VALUE)
          .withRelBuilderConfigTransform(
              builder ->
                  builder
                      .withSimplify(false)
                      .withSimplifyValues(false)
                      .withBloat(-1)
                      .withPruneInputOfAggregate(false)
                      .withAggregateUnique(true)
                      .withPushJoinCondition(false));

  private final SqlValidator scopes;
  private final IdentityHashMap<SqlNode, Groups> grouped = new IdentityHashMap<>();

  /** The cluster comes from {@link Planner#newCluster}. */
  protected PlanConverter(
      SqlValidator validator,
      Prepare.CatalogReader tables,
      RelOptCluster cluster,
      SqlRexConvertletTable convertlets) {
    super(ViewExpanders.simpleContext(cluster), validator, tables, cluster, convertlets, SETTINGS);
    this.scopes = validator;
  }

  @Override
  protected RelNode createAggregate(
      Blackboard blackboard,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> groupingSets,
      List<AggregateCall> calls) {
    if (blackboard.scope.getNode() instanceof SqlSelect select
        && scopes.getSelectScope(select) instanceof AggregatingSelectScope scope) {
      grouped.put(select, new Groups(blackboard, scope.resolved.get().groupExprProjection));
    }
    return super.createAggregate(blackboard, keys, groupingSets, calls);
  }

  @Override
  protected void convertSelectImpl(Blackboard blackboard, Blackboard measures, SqlSelect select) {
    super.convertSelectImpl(blackboard, measures, select);
    Groups groups = grouped.remove(select);
    if (groups != null) {
      groups.declareVariable();
    }
    if (SqlUtil.containsCall(
        select.getSelectList(), call -> call.getOperator() instanceof UnnestCall)) {
      // Calcite drops the select lists at the top of an EXISTS, but this one decides its rows.
      blackboard.setRoot(
          LogicalFilter.create(blackboard.root(), rexBuilder.makeLiteral(true)), false);
    }
  }

  /** A recursive union comes out one step wider than the validator found it. */
  @Override
  protected RelNode convertSetOp(SqlCall call) {
    RelNode rel = super.convertSetOp(call);
    if (!(rel instanceof RepeatUnion)) {
      return rel;
    }
    RelDataType validated = scopes.getValidatedNodeType(call);
    List<RexNode> fields = new ArrayList<>();
    for (RelDataTypeField field : validated.getFieldList()) {
      fields.add(
          Rexes.as(
              rexBuilder, field.getType(), RexInputRef.of(field.getIndex(), rel.getRowType())));
    }
    return LogicalProject.create(rel, List.of(), fields, validated, Set.of());
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard blackboard) {
    if (grouped.isEmpty() || !(node instanceof SqlIdentifier name)) {
      return null;
    }
    return blackboard
        .visit(name)
        .accept(
            new RexShuttle() {
              @Override
              public RexNode visitFieldAccess(RexFieldAccess access) {
                if (!(access.getReferenceExpr() instanceof RexCorrelVariable variable)) {
                  return super.visitFieldAccess(access);
                }
                Groups groups = grouped.get(owner(name, blackboard.scope));
                return groups == null ? access : groups.key(variable.id, access.getField());
              }
            });
  }

  /** The query whose FROM clause has a column. */
  private SqlNode owner(SqlIdentifier column, SqlValidatorScope scope) {
    SqlValidatorScope.ResolvedImpl found = new SqlValidatorScope.ResolvedImpl();
    scope.resolve(
        scope.fullyQualify(column).prefix(), scopes.getCatalogReader().nameMatcher(), false, found);
    return found.only().scope.getNode();
  }

  /** A query whose rows have been grouped, while the rest of it is converted. */
  private final class Groups {
    private final Blackboard blackboard;
    private final Map<Integer, Integer> keyOfColumn;
    private @Nullable RexCorrelVariable row;
    private @Nullable RelNode cover;

    Groups(Blackboard blackboard, Map<Integer, Integer> keyOfColumn) {
      this.blackboard = blackboard;
      this.keyOfColumn = keyOfColumn;
    }

    /**
     * The key that stands for a column. All subqueries share the first variable that is offered.
     */
    RexNode key(CorrelationId variable, RelDataTypeField column) {
      Integer key = keyOfColumn.get(column.getIndex());
      if (key == null) {
        throw new FletchException(
            ErrorCode.GROUPING_ERROR,
            "A subquery can use the outer column '"
                + column.getName()
                + "' only if it is in the outer GROUP BY");
      }
      if (row == null) {
        cover = coverAggregate();
        row = (RexCorrelVariable) rexBuilder.makeCorrel(cover.getRowType(), variable);
      }
      return rexBuilder.makeFieldAccess(row, key);
    }

    /** Marks HAVING as the variable's owner, which Calcite does only for its first subquery. */
    void declareVariable() {
      if (row != null) {
        blackboard.setRoot(withVariable(blackboard.root(), row.id), false);
      }
    }

    private RelNode withVariable(RelNode rel, CorrelationId variable) {
      if (rel instanceof LogicalFilter having && having.getInput().equals(cover)) {
        return LogicalFilter.create(
            having.getInput(), having.getCondition(), ImmutableSet.of(variable));
      }
      return rel.equals(cover)
          ? rel
          : Rexes.withInputs(rel, input -> withVariable(input, variable));
    }

    /**
     * Calcite renumbers only over the aggregate itself. One more field also keeps it from dropping
     * the select list, which is where it records the variable.
     */
    private RelNode coverAggregate() {
      List<RexNode> fields = Rexes.fields(blackboard.root());
      fields.add(rexBuilder.makeLiteral(true));
      RelNode wider =
          LogicalProject.create(
              blackboard.root(), List.of(), fields, (List<String>) null, Set.of());
      blackboard.setRoot(wider, false);
      return wider;
    }
  }
}
