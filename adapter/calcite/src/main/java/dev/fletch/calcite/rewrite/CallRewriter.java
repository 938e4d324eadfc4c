package dev.fletch.calcite.rewrite;

import dev.fletch.calcite.api.FunctionInfo;
import dev.fletch.calcite.function.Aggregate;
import dev.fletch.calcite.function.CaseOperator;
import dev.fletch.calcite.function.CastOperator;
import dev.fletch.calcite.function.Constants;
import dev.fletch.calcite.function.GenerateSeries;
import dev.fletch.calcite.function.Operators;
import dev.fletch.calcite.function.Placeholder;
import dev.fletch.calcite.function.RegistryFunction;
import dev.fletch.calcite.function.SqlErrors;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.Spelling;
import dev.fletch.expression.Literal;
import dev.fletch.function.Functions;
import dev.fletch.type.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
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
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Resolves calls by name, and rewrites the clauses that follow an aggregate. */
final class CallRewriter {
  /** The functions whose first argument is a unit, which may be a bare word, with their arity. */
  private static final Map<String, Integer> UNIT_FIRST =
      Map.of(
          "timestampadd",
          3,
          "timestampdiff",
          3,
          "dateadd",
          3,
          "datediff",
          3,
          "date_diff",
          3,
          "date_trunc",
          2,
          "date_part",
          2,
          "datepart",
          2);

  private final ExpressionRewriter expressions;

  CallRewriter(ExpressionRewriter expressions) {
    this.expressions = expressions;
  }

  /** A call that has no OVER, FILTER or WITHIN GROUP. */
  SqlNode function(SqlCall call) {
    String name = nameOf(call);
    SqlParserPos position = call.getParserPosition();
    Environment environment = expressions.environment();
    Literal context =
        Operators.context(name, environment.now(), environment.zone(), environment.schema());
    if (context != null && call.operandCount() <= 1) {
      return Constants.node(context, position);
    } else if (Operators.aggregate(name) != null) {
      return decorated(call);
    }
    List<SqlNode> operands = arguments(call, call.getOperandList());
    if (Functions.contains(name)) {
      if (Objects.equals(UNIT_FIRST.get(name), operands.size())
          && call.operand(0) instanceof SqlIdentifier unit
          && unit.isSimple()) {
        operands.set(0, SqlLiteral.createCharString(unit.getSimple(), unit.getParserPosition()));
      }
      return new RegistryFunction(name)
          .createCall(call.getFunctionQuantifier(), position, operands);
    }
    return calcites(call).createCall(call.getFunctionQuantifier(), position, operands);
  }

  /** An aggregate or window function, with any clauses that follow it. */
  SqlNode decorated(SqlCall outermost) {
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
    operator = operator != null ? operator : calcites(call);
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
    List<SqlNode> operands = complete(operator, call, arguments(call, written), order);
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

  SqlNode window(SqlWindow window) {
    return new SqlWindow(
        window.getParserPosition(),
        window.getDeclName(),
        window.getRefName(),
        expressions.rewriteAll(window.getPartitionList()),
        expressions.rewriteAll(window.getOrderList()),
        SqlLiteral.createBoolean(window.isRows(), window.getParserPosition()),
        bound(window.getLowerBound(), window.isRows()),
        bound(window.getUpperBound(), window.isRows()),
        null,
        window.getExclude());
  }

  private @Nullable SqlNode bound(@Nullable SqlNode bound, boolean rows) {
    if (!(bound instanceof SqlCall call)) {
      return bound;
    }
    SqlParserPos position = call.getParserPosition();
    SqlNode written = call.operand(0);
    if (!rows && !(written instanceof SqlDynamicParam)) {
      return expressions.withOperands(call);
    }
    SqlNode offset = rows ? expressions.count(written, "ROWS") : expressions.rewrite(written);
    boolean unknown = offset == null || offset instanceof Placeholder;
    if (unknown && !(expressions.rewrite(written) instanceof Placeholder)) {
      throw SqlErrors.at(
          written, ErrorCode.INVALID_ARGUMENT, "The offset of a frame cannot be null");
    }
    return call.getOperator()
        .createCall(position, unknown ? SqlLiteral.createExactNumeric("0", position) : offset);
  }

  private List<SqlNode> arguments(SqlCall call, List<SqlNode> written) {
    List<SqlNode> operands = new ArrayList<>();
    for (SqlNode operand : written) {
      if (operand instanceof SqlIdentifier name
          && name.isStar()
          && (name.names.size() > 1 || !nameOf(call).equals("count"))) {
        throw SqlErrors.at(operand, ErrorCode.INVALID_QUERY, "Only count(*) takes a star");
      }
      operands.add(expressions.rewrite(operand));
    }
    return operands;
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

  /** The operator as it is, for the validator to resolve among Calcite's functions. */
  private static SqlOperator calcites(SqlCall call) {
    String name = nameOf(call);
    if (name.equals(GenerateSeries.NAME)) {
      throw SqlErrors.at(call, ErrorCode.INVALID_QUERY, name + " is a table, so it goes in FROM");
    }
    if (!Operators.isCalcites(call.getOperator().getNameAsId())) {
      List<String> known = Operators.list().stream().map(FunctionInfo::name).toList();
      throw SqlErrors.at(
          call,
          ErrorCode.UNKNOWN_FUNCTION,
          "Unknown function '" + call.getOperator().getName() + "'" + Spelling.hint(name, known));
    }
    return call.getOperator();
  }

  private static String nameOf(SqlCall call) {
    return call.getOperator().getName().toLowerCase(Locale.ROOT);
  }
}
