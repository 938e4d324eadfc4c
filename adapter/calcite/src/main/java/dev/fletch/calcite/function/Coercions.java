package dev.fletch.calcite.function;

import dev.fletch.cast.Casts;
import dev.fletch.error.ErrorCode;
import dev.fletch.expression.Literal;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The few conversions that SQL makes unasked: of text literals, and of 0 and 1 to booleans. */
final class Coercions {
  private Coercions() {}

  /**
   * The value of an operand that meets another type. It keeps every digit, so the result may have a
   * wider type than the other.
   *
   * @return null if the operand is not a constant that converts
   */
  static @Nullable Literal toward(Operand operand, DataType other, ZoneId zone) {
    Literal constant = operand.constant();
    if (constant == null || other.kind() == TypeKind.NULL || !RexValues.hasLiterals(other)) {
      return null;
    }
    Object value = constant.value();
    if (value == null) {
      return constant.type().kind() == TypeKind.NULL ? new Literal(null, other) : null;
    } else if (value instanceof String text && other.kind() != TypeKind.TEXT) {
      return SqlErrors.within(operand.node(), () -> parse(text, other, zone));
    } else if (other.kind() == TypeKind.BOOLEAN && constant.type().isInteger()) {
      long number = ((Number) value).longValue();
      return number == 0 || number == 1 ? Literal.of(number == 1) : null;
    }
    return null;
  }

  /** The type that holds the values of all the operands, which are those of {@code construct}. */
  static DataType commonType(List<Operand> operands, ZoneId zone, String construct) {
    DataType typed = DataType.NULL;
    for (Operand operand : operands) {
      if (!operand.isTextLiteral()) {
        typed = widen(typed, operand.type(), operand, construct);
      }
    }
    DataType common = typed;
    for (Operand operand : operands) {
      if (operand.isTextLiteral()) {
        Literal converted = toward(operand, typed, zone);
        common =
            widen(
                common, converted == null ? operand.type() : converted.type(), operand, construct);
      }
    }
    return common;
  }

  private static DataType widen(DataType common, DataType type, Operand operand, String construct) {
    return Casts.commonType(common, type)
        .orElseThrow(
            () ->
                SqlErrors.at(
                    operand.node(),
                    ErrorCode.TYPE_MISMATCH,
                    construct
                        + " cannot mix "
                        + common
                        + " with "
                        + operand.describe()
                        + "; cast one of them"));
  }

  private static Literal parse(String text, DataType type, ZoneId zone) {
    Literal literal = Literal.of(text);
    if (type.isInteger() || type.kind() == TypeKind.DECIMAL) {
      BigDecimal number = decimal(text);
      if (number != null) {
        return Constants.number(number);
      }
    } else if (type.kind() == TypeKind.DATE && text.indexOf(':') >= 0) {
      return parse(text, DataType.TIMESTAMP, zone);
    }
    return Constants.cast(literal, Constants.withDigitsOf(text, type), zone);
  }

  static @Nullable BigDecimal decimal(String text) {
    try {
      return text.length() > 1000 ? null : new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
