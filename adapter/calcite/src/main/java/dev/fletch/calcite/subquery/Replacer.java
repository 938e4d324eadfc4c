package dev.fletch.calcite.subquery;

import dev.fletch.calcite.rel.FletchAggregate;
import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.OuterRow;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.operator.join.JoinKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** Replaces each subquery in an expression by fields of a join that it adds to the host. */
final class Replacer extends RexShuttle {
  private final Host host;
  private final Subqueries scope;
  private final RexBuilder rexBuilder;

  Replacer(Host host, Subqueries scope) {
    this.host = host;
    this.scope = scope;
    this.rexBuilder = host.rel().getCluster().getRexBuilder();
  }

  /**
   * Keeps the host's rows that pass a condition: by a semi or anti join where that is all it is.
   */
  void require(RexNode condition) {
    boolean negated = false;
    RexNode test = condition;
    while (test.isA(SqlKind.NOT)) {
      negated = !negated;
      test = ((RexCall) test).getOperands().get(0);
    }
    if (test instanceof RexSubQuery subquery
        && (test.isA(SqlKind.IN) || test.isA(SqlKind.EXISTS))) {
      JoinKind absent = test.isA(SqlKind.IN) ? JoinKind.NULL_AWARE_ANTI : JoinKind.ANTI;
      Subquery query = scope.prepare(subquery);
      List<RexNode> operands = apply(subquery.getOperands());
      if (!host.test(query, negated ? absent : JoinKind.SEMI, operands)) {
        RexNode found = searchByLoop(query, operands);
        host.filter(negated ? call(SqlStdOperatorTable.NOT, found) : found);
      }
    } else {
      host.filter(apply(condition));
    }
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery subquery) {
    List<RexNode> operands = apply(subquery.getOperands());
    Subquery query = scope.prepare(subquery);
    return switch (subquery.getKind()) {
      case SCALAR_QUERY -> host.attach(query, JoinKind.SINGLE).get(0);
      case IN, EXISTS ->
          host.test(query, JoinKind.MARK, operands)
              ? Util.last(Rexes.fields(host.rel()))
              : searchByLoop(query, operands);
      case SOME ->
          some(query, operands, ((SqlQuantifyOperator) subquery.getOperator()).comparisonKind);
      case ARRAY_QUERY_CONSTRUCTOR, MULTISET_QUERY_CONSTRUCTOR -> list(query, subquery.getType());
      default ->
          throw new FletchException(
              ErrorCode.NOT_SUPPORTED,
              subquery.getOperator().getName() + " over a subquery is not supported");
    };
  }

  /** EXISTS, or IN if there are operands, where no join can answer it. */
  private RexNode searchByLoop(Subquery query, List<RexNode> operands) {
    if (operands.isEmpty()) {
      RelNode one =
          FletchProject.of(Host.firstRow(query.rel()), List.of(rexBuilder.makeLiteral(true)));
      return call(
          SqlStdOperatorTable.IS_NOT_NULL, host.loop(query.with(one), JoinKind.SINGLE).get(0));
    }
    CorrelationId variable = host.rel().getCluster().createCorrel();
    RexNode row = rexBuilder.makeCorrel(host.rel().getRowType(), variable);
    List<RexNode> equalities = new ArrayList<>();
    for (RexNode operand : operands) {
      equalities.add(
          call(
              SqlStdOperatorTable.EQUALS,
              Rexes.replaceInputs(operand, field -> rexBuilder.makeFieldAccess(row, field)),
              RexInputRef.of(equalities.size(), query.rel().getRowType())));
    }
    RelNode outcomes = FletchProject.of(query.rel(), List.of(Rexes.and(rexBuilder, equalities)));
    Set<CorrelationId> variables = new HashSet<>(query.row().variables());
    variables.add(variable);
    Summary summary =
        Summary.of(
            host.loop(
                new Subquery(Summary.over(outcomes), new OuterRow(variables)), JoinKind.SINGLE));
    return summary.any(rexBuilder, summary.greatest());
  }

  /** A value is above some of a set if it is above the least one, and so on. */
  private RexNode some(Subquery query, List<RexNode> operands, SqlKind comparison) {
    if (operands.size() != 1) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED, "ANY and ALL compare one value, not a row");
    }
    Summary summary =
        Summary.of(host.attach(query.with(Summary.over(query.rel())), JoinKind.SINGLE));
    RexNode toLeast =
        call(
            RelOptUtil.op(comparison, SqlStdOperatorTable.EQUALS),
            operands.get(0),
            summary.least());
    RexNode toGreatest =
        call(
            RelOptUtil.op(comparison, SqlStdOperatorTable.EQUALS),
            operands.get(0),
            summary.greatest());
    return summary.any(rexBuilder, call(SqlStdOperatorTable.OR, toLeast, toGreatest));
  }

  private RexNode list(Subquery query, RelDataType type) {
    if (Rexes.width(query.rel()) != 1) {
      throw new FletchException(ErrorCode.NOT_SUPPORTED, "ARRAY takes a subquery of one column");
    }
    RelNode rows = query.rel();
    int element = 0;
    if (rows instanceof Project project
        && project.getProjects().get(0) instanceof RexInputRef ref) {
      rows = project.getInput();
      element = ref.getIndex();
    }
    RelCollation order = rows instanceof Sort sort ? sort.getCollation() : RelCollations.EMPTY;
    AggregateCall collect =
        Summary.call(SqlStdOperatorTable.COLLECT, rows, List.of(element)).withCollation(order);
    RelNode collected = new FletchAggregate(rows, ImmutableBitSet.of(), null, List.of(collect));
    RexNode list = host.attach(query.with(collected), JoinKind.SINGLE).get(0);
    RexNode empty =
        rexBuilder.makeCall(type, SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, List.of());
    return rexBuilder.makeCall(type, SqlStdOperatorTable.COALESCE, List.of(list, empty));
  }

  private RexNode call(SqlOperator operator, RexNode... operands) {
    return rexBuilder.makeCall(operator, operands);
  }
}
