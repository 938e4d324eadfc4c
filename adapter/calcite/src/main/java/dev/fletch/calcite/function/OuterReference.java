package dev.fletch.calcite.function;

import dev.fletch.calcite.types.Types;
import dev.fletch.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;

/**
 * A column of an enclosing query, within a query that groups. It is a constant there, but Calcite
 * would ask for it in GROUP BY if it saw the name.
 */
public final class OuterReference extends ScalarOperator {
  private final SqlIdentifier column;
  private final RelDataType type;

  /** Takes the column's qualified name. */
  public OuterReference(SqlIdentifier column, RelDataType type) {
    // Calcite compares operators' names in any letter case, but columns' names exactly.
    super(
        "OUTER "
            + HexFormat.of().formatHex(column.names.toString().getBytes(StandardCharsets.UTF_8)));
    this.column = column;
    this.type = type;
  }

  @Override
  DataType resultType(List<Operand> operands) {
    return Types.toDataType(type);
  }

  @Override
  boolean isNullable(List<Operand> operands) {
    return type.isNullable();
  }

  @Override
  RexNode translate(Translation translation, RelDataType result) {
    return translation.convert(column);
  }
}
