package dev.fletch.calcite.rewrite;

import dev.fletch.calcite.function.Placeholder;
import dev.fletch.calcite.function.SqlErrors;
import dev.fletch.error.ErrorCode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Rewrites the keys and the frame of a window. */
final class WindowRewriter {
  private final ExpressionRewriter expressions;

  WindowRewriter(ExpressionRewriter expressions) {
    this.expressions = expressions;
  }

  SqlNode rewrite(SqlWindow window) {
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
}
