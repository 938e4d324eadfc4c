package dev.fletch.calcite.fallback;

import dev.fletch.calcite.rel.AggregateFunctions;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.calcite.types.Types;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/**
 * A node that Calcite's code is trusted with.
 *
 * @param title what SQL calls it
 * @param opaque for each field of the inputs that is only compared and passed on, its output field
 */
record Task(RelNode logical, String title, ConverterRule rule, Map<Integer, Integer> opaque) {
  static Task of(RelNode logical) {
    if (logical instanceof Aggregate aggregate
        && aggregate.getAggCallList().stream()
            .noneMatch(call -> AggregateFunctions.has(call.getAggregation()))) {
      return aggregate(aggregate);
    } else if (logical instanceof AsofJoin join) {
      return asofJoin(join);
    } else if (logical instanceof TableFunctionScan scan
        && scan.getCall() instanceof RexCall call) {
      return new Task(
          scan,
          call.getOperator().getName(),
          EnumerableRules.ENUMERABLE_TABLE_FUNCTION_SCAN_RULE,
          Map.of());
    }
    throw new FletchException(ErrorCode.NOT_SUPPORTED, refused(logical) + " is not supported");
  }

  private static String refused(RelNode logical) {
    if (logical instanceof Aggregate aggregate) {
      return "This combination of " + functions(aggregate) + " in one grouping";
    } else if (logical instanceof Match) {
      return "MATCH_RECOGNIZE";
    }
    return logical instanceof Sample ? "This form of TABLESAMPLE" : "A part of this query";
  }

  private static Task aggregate(Aggregate aggregate) {
    Map<Integer, Integer> keys = new HashMap<>();
    aggregate.getGroupSet().asList().forEach(key -> keys.put(key, keys.size()));
    aggregate.getAggCallList().forEach(call -> call.getArgList().forEach(keys::remove));
    return new Task(
        aggregate, functions(aggregate), EnumerableRules.ENUMERABLE_AGGREGATE_RULE, keys);
  }

  private static Task asofJoin(AsofJoin join) {
    Map<Integer, Integer> fields = new HashMap<>();
    Util.range(Rexes.width(join)).forEach(field -> fields.put(field, field));
    List<RexNode> comparisons = Rexes.conjuncts(join.getCondition());
    comparisons.add(join.getMatchCondition());
    for (RexNode comparison : comparisons) {
      List<RexNode> operands = comparison instanceof RexCall call ? call.getOperands() : List.of();
      if (!operands.stream().allMatch(RexInputRef.class::isInstance)
          || operands.stream().map(each -> Types.toDataType(each.getType())).distinct().count()
              != 1) {
        throw new FletchException(
            ErrorCode.NOT_SUPPORTED,
            "ASOF JOIN compares only columns of the same type; cast them in a subquery first");
      }
    }
    return new Task(
        join, "ASOF JOIN", (ConverterRule) EnumerableRules.ENUMERABLE_ASOFJOIN_RULE, fields);
  }

  private static String functions(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .map(call -> call.getAggregation().getName().replaceAll("_(NULL|ABSENT)_ON_NULL", ""))
        .distinct()
        .collect(Collectors.joining(", "));
  }

  /** Whether a field is compared, as a key or by a condition. */
  boolean compares(int field) {
    if (logical instanceof AsofJoin join) {
      return Rexes.inputs(join.getCondition()).get(field)
          || Rexes.inputs(join.getMatchCondition()).get(field);
    }
    return logical instanceof Aggregate aggregate && aggregate.getGroupSet().get(field);
  }

  /** Whether a field is compared by order, and not only for equality. */
  boolean orders(int field) {
    return logical instanceof AsofJoin join && Rexes.inputs(join.getMatchCondition()).get(field);
  }
}
