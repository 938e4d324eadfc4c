package dev.fletch.calcite.function;

import dev.fletch.error.CodedError;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Errors that point into the text of a statement. */
public final class SqlErrors {
  private static final String AT = "At line ";

  private SqlErrors() {}

  public static FletchException at(SqlNode node, ErrorCode code, String message) {
    return at(node.getParserPosition(), code, message);
  }

  public static FletchException at(SqlParserPos position, ErrorCode code, String message) {
    return new FletchException(code, prefix(position) + message);
  }

  /** Runs an action, and gives this node's position to a failure of it that has none. */
  public static <T> T within(SqlNode node, Supplier<T> action) {
    try {
      return action.get();
    } catch (RuntimeException e) {
      String message = String.valueOf(e.getMessage());
      if (e instanceof CodedError coded && !message.startsWith(AT)) {
        throw new FletchException(coded.code(), prefix(node.getParserPosition()) + message, e);
      }
      throw e;
    }
  }

  private static String prefix(SqlParserPos position) {
    return position.getLineNum() <= 0
        ? ""
        : AT + position.getLineNum() + ", column " + position.getColumnNum() + ": ";
  }
}
