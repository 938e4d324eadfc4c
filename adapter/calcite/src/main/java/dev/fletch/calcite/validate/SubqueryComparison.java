package dev.fletch.calcite.validate;

import dev.fletch.calcite.function.Placeholder;
import dev.fletch.calcite.function.SqlErrors;
import dev.fletch.calcite.types.Types;
import dev.fletch.cast.Casts;
import dev.fletch.error.ErrorCode;
import dev.fletch.type.DataType;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * Checks {@code IN}, {@code ANY} and {@code ALL} with a subquery, by the rules of any comparison.
 */
final class SubqueryComparison {
  private SubqueryComparison() {}

  static RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    SqlNode left = call.operand(0);
    List<SqlNode> values =
        left.getKind() == SqlKind.ROW ? ((SqlCall) left).getOperandList() : List.of(left);
    SqlNode query = call.operand(1);
    validator.validateQuery(query, scope, validator.getUnknownType());
    List<RelDataTypeField> columns = validator.deriveType(scope, query).getFieldList();
    if (columns.size() != values.size()) {
      throw SqlErrors.at(
          query,
          ErrorCode.TYPE_MISMATCH,
          "The subquery gives "
              + columns.size()
              + " columns, but is compared with "
              + values.size());
    }
    boolean nullable = false;
    for (int i = 0; i < values.size(); i++) {
      RelDataType valueType = validator.deriveType(scope, values.get(i));
      DataType value = Types.toDataType(valueType);
      DataType column = Types.toDataType(columns.get(i).getType());
      Placeholder.expect(values.get(i), column);
      if (Casts.commonType(value, column).isEmpty()) {
        throw SqlErrors.at(
            call,
            ErrorCode.TYPE_MISMATCH,
            "Cannot compare "
                + value
                + " with the subquery's "
                + columns.get(i).getName()
                + " ("
                + column
                + "); cast one of them");
      }
      nullable |= valueType.isNullable() || columns.get(i).getType().isNullable();
    }
    return Types.toRelType(validator.getTypeFactory(), DataType.BOOLEAN, nullable);
  }
}
