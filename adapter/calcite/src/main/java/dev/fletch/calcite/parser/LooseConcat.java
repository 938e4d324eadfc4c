package dev.fletch.calcite.parser;

import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * {@code ||} while an expression is put together. Calcite's binds as tightly as {@code *}; this one
 * binds as PostgreSQL's does, after arithmetic and before comparisons, and then gives way to that.
 */
final class LooseConcat extends SqlBinaryOperator {
  static final LooseConcat INSTANCE = new LooseConcat();

  private static final int PRECEDENCE = 36;

  private LooseConcat() {
    super("||", SqlKind.OTHER, PRECEDENCE, true, null, null, null);
  }

  @Override
  public SqlCall createCall(
      @Nullable SqlLiteral qualifier, SqlParserPos position, @Nullable SqlNode... operands) {
    return SqlStdOperatorTable.CONCAT.createCall(qualifier, position, operands);
  }
}
