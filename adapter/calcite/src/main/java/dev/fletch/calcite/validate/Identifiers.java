package dev.fletch.calcite.validate;

import dev.fletch.store.table.Names;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;

/** Replaces the names of columns in an expression, in place and not within its subqueries. */
final class Identifiers {
  private Identifiers() {}

  /** Returns the expression, or its replacement if it is itself a name. */
  static SqlNode replace(SqlNode node, Function<SqlIdentifier, SqlNode> replacement) {
    if (node instanceof SqlIdentifier name) {
      return name.isStar() ? name : replacement.apply(name);
    } else if (node instanceof SqlNodeList list) {
      for (int i = 0; i < list.size(); i++) {
        list.set(i, replace(list.get(i), replacement));
      }
    } else if (node instanceof SqlWindow window) {
      replace(window.getPartitionList(), replacement);
      replace(window.getOrderList(), replacement);
    } else if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
      for (int i = 0; i < call.operandCount(); i++) {
        SqlNode operand = call.operand(i);
        boolean noColumn =
            i > 0 && operand instanceof SqlIdentifier && call.isA(Set.of(SqlKind.OVER, SqlKind.AS));
        SqlNode replaced = noColumn ? operand : replace(operand, replacement);
        if (replaced != operand) {
          call.setOperand(i, replaced);
        }
      }
    }
    return node;
  }

  /** Gives its table to each bare name that means just one of these columns. */
  static SqlNode qualify(SqlNode node, List<FromColumns.Column> columns) {
    return replace(node, name -> qualified(name, columns, false));
  }

  /** Qualifies only the merged columns, which Calcite would find on both sides of their join. */
  static SqlNode qualifyMerged(SqlNode node, List<FromColumns.Column> columns) {
    for (FromColumns.Column column : columns) {
      if (column.merged()) {
        return replace(node, name -> qualified(name, columns, true));
      }
    }
    return node;
  }

  private static SqlNode qualified(
      SqlIdentifier name, List<FromColumns.Column> columns, boolean onlyMerged) {
    List<FromColumns.Column> found =
        name.isSimple()
            ? Names.matching(name.getSimple(), columns, FromColumns.Column::name)
            : List.of();
    return found.size() == 1 && (!onlyMerged || found.get(0).merged())
        ? found.get(0).node(name.getParserPosition())
        : name;
  }
}
