package dev.fletch.calcite.function;

import dev.fletch.error.TypeMismatchException;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * {@code UNNEST(list)} in a select list. It passes for a function of the element's type until the
 * planner makes rows of it.
 */
public final class UnnestCall extends ScalarOperator {
  public static final String NAME = "unnest";

  public UnnestCall() {
    super(NAME);
  }

  @Override
  DataType resultType(List<Operand> operands) {
    TypeKind kind = operands.size() == 1 ? operands.get(0).type().kind() : TypeKind.NULL;
    if (kind != TypeKind.LIST && kind != TypeKind.MAP) {
      throw new TypeMismatchException("UNNEST in a select list takes one list or map");
    }
    return operands.get(0).type().element();
  }

  @Override
  boolean isNullable(List<Operand> operands) {
    return true;
  }

  @Override
  RexNode translate(Translation translation, RelDataType type) {
    return translation.builder().makeCall(type, this, translation.nodes());
  }
}
