package dev.fletch.calcite.rewrite;

import static dev.fletch.calcite.rewrite.CallRewriter.nameOf;

import dev.fletch.calcite.function.Aggregate;
import dev.fletch.calcite.function.CaseOperator;
import dev.fletch.calcite.function.CastOperator;
import dev.fletch.calcite.function.Constants;
import dev.fletch.calcite.function.Operators;
import dev.fletch.calcite.function.Placeholder;
import dev.fletch.calcite.function.SqlErrors;
import dev.fletch.error.ErrorCode;
import dev.fletch.expression.Literal;
import dev.fletch.function.Functions;
import dev.fletch.type.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Rewrites an aggregate or window function, with any clauses that follow it. */
final class AggregateRewriter {
  private final ExpressionRewriter expressions;

  AggregateRewriter(ExpressionRewriter expressions) {
    this.expressions = expressions.withoutUnnest();
  }

  SqlNode rewrite(SqlCall outermost) {
    Map<SqlKind, SqlCall> clauses = new EnumMap<>(SqlKind.class);
    SqlCall call = outermost;
    while (call.isA(
        Set.of(
            SqlKind.OVER,
            SqlKind.FILTER,
            SqlKind.WITHIN_GROUP,
            SqlKind.IGNORE_NULLS,
            SqlKind.RESPECT_NULLS))) {
      clauses.put(call.getKind(), call);
      call = call.operand(0);
    }
    SqlOperator operator = Operators.aggregate(nameOf(call));
    if (operator == null && Functions.contains(nameOf(call))) {
      throw SqlErrors.at(
          call,
          ErrorCode.INVALID_QUERY,
          nameOf(call) + " is no aggregate, so it takes no " + outermost.getOperator().getName());
    }
    SqlCall within = clauses.get(SqlKind.WITHIN_GROUP);
    SqlNode order = within == null ? null : within.operand(1);
    List<SqlNode> written = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      if (operand instanceof SqlNodeList keys) {
        order = keys;
      } else {
        written.add(
            operand.getKind() == SqlKind.SEPARATOR ? ((SqlCall) operand).operand(0) : operand);
      }
    }
    operator = operator != null ? operator : CallRewriter.calcites(call);
    if (operator.getName().equals("mode")
        && written.isEmpty()
        && order instanceof SqlNodeList keys) {
      // The standard writes mode() WITHIN GROUP (ORDER BY x).
      written.addAll(keys);
      order = null;
    }
    if (operator instanceof Aggregate own
        && own.isPercentile()
        && clauses.containsKey(SqlKind.OVER)
        && order instanceof SqlNodeList keys
        && keys.size() == 1
        && !keys.get(0).isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
      operator =
          Objects.requireNonNull(
              Operators.aggregate(own.getName().replace("percentile", "quantile")));
      written.add(0, keys.get(0));
      order = null;
    }
    List<SqlNode> operands =
        complete(operator, call, new CallRewriter(expressions).arguments(call, written), order);
    SqlParserPos position = outermost.getParserPosition();
    SqlCall over = clauses.get(SqlKind.OVER);
    SqlCall filter = clauses.get(SqlKind.FILTER);
    SqlNode condition = filter == null ? null : expressions.condition(filter.operand(1));
    if (over != null && order != null) {
      throw SqlErrors.at(
          call, ErrorCode.NOT_SUPPORTED, "An aggregate with its own ORDER BY cannot have OVER");
    } else if (over != null && condition != null) {
      nullUnless(condition, operator, operands);
    }
    SqlNode result =
        operator.createCall(call.getFunctionQuantifier(), call.getParserPosition(), operands);
    if (clauses.containsKey(SqlKind.IGNORE_NULLS)) {
      result = SqlStdOperatorTable.IGNORE_NULLS.createCall(position, result);
    }
    if (order != null) {
      result =
          SqlStdOperatorTable.WITHIN_GROUP.createCall(position, result, expressions.rewrite(order));
    }
    if (over != null) {
      return SqlStdOperatorTable.OVER.createCall(
          position, result, expressions.rewrite(over.operand(1)));
    }
    return condition == null
        ? result
        : SqlStdOperatorTable.FILTER.createCall(position, result, condition);
  }

  /** Checks the arguments that must be constants, and adds those that were left out. */
  private List<SqlNode> complete(
      SqlOperator operator, SqlCall call, List<SqlNode> operands, @Nullable SqlNode order) {
    SqlParserPos position = call.getParserPosition();
    ZoneId zone = expressions.environment().zone();
    if (operator.getKind() == SqlKind.COUNT && operands.isEmpty()) {
      operands.add(SqlIdentifier.star(position));
    } else if (operator.getName().equals("string_agg") && !operands.isEmpty()) {
      if (operands.size() == 1) {
        operands.add(SqlLiteral.createCharString(",", position));
      }
      operands.replaceAll(
          operand -> new CastOperator(DataType.TEXT, false, false).apply(position, operand, zone));
    } else if (operator instanceof Aggregate own
        && !own.isPercentile()
        && own.getName().startsWith("percentile_")) {
      if (operands.size() != 2 || !isFraction(operands.get(1))) {
        throw SqlErrors.at(
            call,
            ErrorCode.INVALID_ARGUMENT,
            nameOf(call) + " takes a value and a constant from 0 to 1");
      }
    } else if (operator.getName().startsWith("percentile_")) {
      if (operands.size() != 1
          || !(order instanceof SqlNodeList keys)
          || keys.size() != 1
          || !isFraction(operands.get(0))) {
        throw SqlErrors.at(
            call,
            ErrorCode.INVALID_ARGUMENT,
            "Write "
                + operator.getName()
                + "(0.5) WITHIN GROUP (ORDER BY x), with a constant from 0 to 1");
      }
    } else if (operator.requiresOver()) {
      int index = operator.getKind() == SqlKind.NTILE ? 0 : 1;
      if (index < call.operandCount() && call.operand(index) instanceof SqlDynamicParam mark) {
        SqlNode count = expressions.count(mark, nameOf(call));
        operands.set(index, count == null ? SqlLiteral.createExactNumeric("1", position) : count);
      }
    }
    return operands;
  }

  private static boolean isFraction(SqlNode node) {
    Placeholder.expect(node, DataType.DOUBLE);
    Literal constant = Constants.valueOf(node);
    return node instanceof Placeholder
        || (constant != null
            && constant.value() instanceof Number number
            && number.doubleValue() >= 0
            && number.doubleValue() <= 1);
  }

  /**
   * Calcite has no FILTER on a window, but an aggregate passes over nulls, which comes to the same.
   */
  private void nullUnless(SqlNode condition, SqlOperator operator, List<SqlNode> operands) {
    SqlParserPos position = condition.getParserPosition();
    if (operands.isEmpty()
        || !((operator instanceof Aggregate own && own.skipsNulls())
            || operator.getKind() == SqlKind.COUNT)) {
      throw SqlErrors.at(
          condition, ErrorCode.NOT_SUPPORTED, operator.getName() + " with OVER takes no FILTER");
    }
    SqlNode first = operands.get(0);
    SqlNode value =
        first instanceof SqlIdentifier name && name.isStar()
            ? SqlLiteral.createBoolean(true, position)
            : first;
    operands.set(
        0,
        new CaseOperator(expressions.environment().zone())
            .createCall(position, condition, value, SqlLiteral.createNull(position)));
  }
}
