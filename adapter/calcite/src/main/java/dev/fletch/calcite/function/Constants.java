package dev.fletch.calcite.function;

import dev.fletch.cast.Converter;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.expression.Literal;
import dev.fletch.type.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Values in a syntax tree: literals, parameters, and casts of them. */
public final class Constants {
  private static final Pattern NANOSECONDS = Pattern.compile("[.,]\\d{7}");

  private Constants() {}

  /** A node for a value. A number made here is never taken for the ordinal of a column. */
  public static SqlNode node(Literal value, SqlParserPos position) {
    if (value.value() instanceof String text) {
      return SqlLiteral.createCharString(text, position);
    }
    Literal held =
        value.value() instanceof BigDecimal decimal && !fits(decimal, value.type())
            ? approximate(decimal)
            : value;
    return new ValueOperator(held).createCall(position);
  }

  /** The value of a node, or null if it is not a constant. */
  public static @Nullable Literal valueOf(SqlNode node) {
    if (node instanceof SqlCall call) {
      return call.getOperator() instanceof ValueOperator constant ? constant.value : null;
    }
    if (!(node instanceof SqlLiteral literal)) {
      return null;
    }
    return switch (literal.getTypeName()) {
      case NULL -> Literal.of(null);
      case BOOLEAN -> new Literal(literal.getValue(), DataType.BOOLEAN);
      case CHAR -> Literal.of(literal.getValueAs(String.class));
      case BINARY -> Literal.of(literal.getValueAs(byte[].class));
      case DECIMAL -> number(literal.getValueAs(BigDecimal.class));
      case DOUBLE -> approximate(literal.getValueAs(BigDecimal.class));
      default -> null;
    };
  }

  /** A number in the narrowest type that holds it: INTEGER, BIGINT, DECIMAL or else DOUBLE. */
  static Literal number(BigDecimal value) {
    int bits = value.unscaledValue().bitLength();
    if (value.scale() == 0 && bits < Long.SIZE) {
      return bits < Integer.SIZE ? Literal.of(value.intValue()) : Literal.of(value.longValue());
    }
    Literal decimal = Literal.of(value);
    return fits(value, decimal.type()) ? decimal : approximate(value);
  }

  /** The value in another type, as {@code CAST} gives it. */
  public static Literal cast(Literal value, DataType type, ZoneId zone) {
    return value.value() == null || value.type().equals(type)
        ? new Literal(value.value(), type)
        : new Literal(new Converter(value.type(), type, zone, false).convert(value.value()), type);
  }

  /** The type, made to count nanoseconds if the text of a time has them. */
  static DataType withDigitsOf(String text, DataType type) {
    if (type.precision() == 9 || !NANOSECONDS.matcher(text).find()) {
      return type;
    }
    return switch (type.kind()) {
      case TIMESTAMP -> DataType.TIMESTAMP_NANOS;
      case TIMESTAMP_TZ -> DataType.TIMESTAMP_TZ_NANOS;
      case DURATION -> DataType.DURATION_NANOS;
      default -> type;
    };
  }

  private static boolean fits(BigDecimal value, DataType type) {
    return value.scale() <= type.scale()
        && (long) value.precision() - value.scale() <= type.precision() - type.scale();
  }

  private static Literal approximate(BigDecimal value) {
    if (Double.isInfinite(value.doubleValue())) {
      throw new FletchException(
          ErrorCode.OUT_OF_RANGE,
          "The number " + value.round(MathContext.DECIMAL32) + " is too large for any type");
    }
    return Literal.of(value.doubleValue());
  }

  /** Stands for one value, of a type that Calcite's literals would round or cannot hold. */
  private static final class ValueOperator extends ScalarOperator {
    private final Literal value;

    ValueOperator(Literal value) {
      super(value + "::" + value.type());
      this.value = value;
    }

    @Override
    DataType resultType(List<Operand> operands) {
      return value.type();
    }

    @Override
    boolean isNullable(List<Operand> operands) {
      return value.value() == null;
    }

    @Override
    RexNode translate(Translation translation, RelDataType type) {
      return translation.constant(value);
    }
  }
}
