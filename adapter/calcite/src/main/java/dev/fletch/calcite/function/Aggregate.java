package dev.fletch.calcite.function;

import dev.fletch.calcite.types.FletchTypeSystem;
import dev.fletch.calcite.types.Types;
import dev.fletch.error.TypeMismatchException;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that Fletch computes itself. Unlike Calcite's, it is never rewritten into others,
 * which would change its precision. All of them can give null.
 */
public final class Aggregate extends SqlAggFunction {
  /** What an aggregate takes and gives. */
  private enum Form {
    SUM,
    AVERAGE,
    ANY_TYPE,
    STATISTIC,
    MEDIAN,
    PERCENTILE,
    TRUTH,
    JOINED_TEXT
  }

  private static final Map<String, Aggregate> BY_NAME = new TreeMap<>();

  static {
    define(SqlKind.SUM, Form.SUM, "sum");
    define(SqlKind.MIN, Form.ANY_TYPE, "min");
    define(SqlKind.MAX, Form.ANY_TYPE, "max");
    define(SqlKind.ANY_VALUE, Form.ANY_TYPE, "any_value");
    define(SqlKind.OTHER_FUNCTION, Form.AVERAGE, "avg", "mean");
    define(SqlKind.OTHER_FUNCTION, Form.STATISTIC, "var_samp", "variance");
    define(SqlKind.OTHER_FUNCTION, Form.STATISTIC, "var_pop");
    define(SqlKind.OTHER_FUNCTION, Form.STATISTIC, "stddev_samp", "stddev");
    define(SqlKind.OTHER_FUNCTION, Form.STATISTIC, "stddev_pop");
    define(SqlKind.OTHER_FUNCTION, Form.MEDIAN, "median");
    define(SqlKind.PERCENTILE_CONT, Form.PERCENTILE, "percentile_cont");
    define(SqlKind.PERCENTILE_DISC, Form.PERCENTILE, "percentile_disc");
    define(SqlKind.OTHER_FUNCTION, Form.TRUTH, "bool_and", "every");
    define(SqlKind.OTHER_FUNCTION, Form.TRUTH, "bool_or", "some");
    define(SqlKind.OTHER_FUNCTION, Form.JOINED_TEXT, "string_agg", "listagg", "group_concat");
  }

  private final Form form;

  private Aggregate(String name, SqlKind kind, Form form) {
    super(
        name,
        null,
        kind,
        null,
        null,
        OperandTypes.variadic(
            form == Form.JOINED_TEXT
                ? SqlOperandCountRanges.between(1, 2)
                : SqlOperandCountRanges.of(1)),
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        form == Form.PERCENTILE
            ? Optionality.MANDATORY
            : form == Form.JOINED_TEXT ? Optionality.OPTIONAL : Optionality.FORBIDDEN);
    this.form = form;
  }

  private static void define(SqlKind kind, Form form, String... names) {
    Aggregate aggregate = new Aggregate(names[0], kind, form);
    for (String name : names) {
      BY_NAME.put(name, aggregate);
    }
  }

  /** The aggregate of a lower-case name or synonym. */
  public static @Nullable Aggregate find(String name) {
    return BY_NAME.get(name);
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return validateOperands(validator, scope, call);
  }

  /** {@link #inferReturnType} checks the types, since Calcite calls only that for a window. */
  @Override
  public boolean checkOperandTypes(SqlCallBinding binding, boolean throwOnFailure) {
    return true;
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding binding) {
    RelDataTypeFactory factory = binding.getTypeFactory();
    if (!(binding instanceof SqlCallBinding call)) {
      return Types.toRelType(factory, resultType(binding), true);
    }
    // FILTER asks again, with a binding that has lost the WITHIN GROUP.
    RelDataType known = call.getValidator().getValidatedNodeTypeIfKnown(call.getCall());
    if (known != null) {
      return known;
    }
    checkOperandCount(call.getValidator(), null, call.getCall());
    return Types.toRelType(
        factory, SqlErrors.within(call.getCall(), () -> resultType(binding)), true);
  }

  private DataType resultType(SqlOperatorBinding binding) {
    RelDataType argument =
        form == Form.PERCENTILE ? binding.getCollationType() : binding.getOperandType(0);
    DataType type = Types.toDataType(argument);
    boolean unknown = type.kind() == TypeKind.NULL;
    boolean number = unknown || type.isNumeric();
    return switch (form) {
      case ANY_TYPE -> type;
      case SUM -> {
        require(number || type.kind() == TypeKind.DURATION, "numbers", type);
        yield Types.toDataType(
            FletchTypeSystem.INSTANCE.deriveSumType(binding.getTypeFactory(), argument));
      }
      case AVERAGE, STATISTIC, MEDIAN, PERCENTILE -> {
        if (getKind() == SqlKind.PERCENTILE_DISC
            || (form == Form.AVERAGE && type.kind() == TypeKind.DURATION)) {
          yield type;
        }
        require(number, "numbers", type);
        yield DataType.DOUBLE;
      }
      case TRUTH -> {
        require(unknown || type.kind() == TypeKind.BOOLEAN, "conditions", type);
        yield DataType.BOOLEAN;
      }
      case JOINED_TEXT -> DataType.TEXT;
    };
  }

  private void require(boolean accepted, String what, DataType given) {
    if (!accepted) {
      throw new TypeMismatchException(getName() + " takes " + what + ", not " + given);
    }
  }
}
