package dev.fletch.calcite.translate;

import dev.fletch.calcite.types.Types;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.expression.Expression;
import dev.fletch.expression.JavaCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** A function that Fletch lacks, compiled by Calcite at its first use and called value by value. */
final class CalciteFunction implements JavaCall.Body {
  private final String name;
  private final RexTranslator translator;
  private final List<RexNode> arguments = new ArrayList<>();
  private final RexNode body;
  private @Nullable Function1<DataContext, @Nullable Object @Nullable []> compiled;

  private CalciteFunction(RexCall call, RexTranslator translator) {
    this.name = call.getOperator().getName();
    this.translator = translator;
    this.body = overArguments(call);
  }

  static Expression call(RexCall call, RexTranslator translator) {
    CalciteFunction function = new CalciteFunction(call, translator);
    List<Expression> operands = new ArrayList<>();
    for (RexNode argument : function.arguments) {
      operands.add(translator.translate(argument, Types.toDataType(argument.getType())));
    }
    String name = function.name.toLowerCase(Locale.ROOT);
    return new JavaCall(name, operands, Types.toDataType(call.getType()), function);
  }

  /** Literals, lambdas and values of no Fletch type stay inside the compiled code. */
  private RexNode overArguments(RexCall call) {
    List<RexNode> operands = new ArrayList<>();
    for (RexNode operand : call.getOperands()) {
      if (operand instanceof RexLiteral && !SqlTypeUtil.isDatetime(operand.getType())) {
        operands.add(operand);
      } else if (operand instanceof RexCall inner
          && inner.getType().getSqlTypeName() == SqlTypeName.ANY) {
        operands.add(overArguments(inner));
      } else {
        operands.add(new RexInputRef(arguments.size(), operand.getType()));
        arguments.add(operand);
      }
    }
    return call.clone(call.getType(), operands);
  }

  @Override
  public @Nullable Object apply(List<@Nullable Object> values) {
    @Nullable Object[] row = new Object[values.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = CalciteValues.toCalciteExactly(values.get(i), arguments.get(i).getType(), name);
    }
    DataContext context =
        new CalciteContext(
            translator.rexBuilder().getTypeFactory(),
            translator.zone(),
            Map.of("inputRecord", row));
    Function1<DataContext, @Nullable Object @Nullable []> function = compiled();
    try {
      Object result = Objects.requireNonNull(function.apply(context))[0];
      return CalciteValues.fromCalcite(result, Types.toDataType(body.getType()));
    } catch (RuntimeException e) {
      throw new FletchException(
          ErrorCode.INVALID_ARGUMENT, name + " failed on " + values + ": " + e.getMessage(), e);
    }
  }

  private synchronized Function1<DataContext, @Nullable Object @Nullable []> compiled() {
    if (compiled == null) {
      RexBuilder rexBuilder = translator.rexBuilder();
      RelDataType rowType = RexUtil.createStructType(rexBuilder.getTypeFactory(), arguments);
      try {
        compiled = RexExecutorImpl.getExecutable(rexBuilder, List.of(body), rowType).getFunction();
      } catch (RuntimeException e) {
        throw new FletchException(
            ErrorCode.NOT_SUPPORTED, name + " is not supported with these arguments", e);
      }
    }
    return compiled;
  }
}
