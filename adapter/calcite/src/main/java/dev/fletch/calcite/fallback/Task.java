package dev.fletch.calcite.fallback;

import dev.fletch.calcite.rel.AggregateFunctions;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.calcite.types.Types;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.AsofJoin;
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
    }
    String refused =
        logical instanceof Aggregate aggregate
            ? "This combination of " + functions(aggregate) + " in one grouping"
            : "A part of this query";
    throw new FletchException(ErrorCode.NOT_SUPPORTED, refused + " is not supported");
  }

  private static Task aggregate(Aggregate aggregate) {
    for (AggregateCall call : aggregate.getAggCallList()) {
      if (call.getAggregation().getName().startsWith("JSON_")) {
        call.getArgList().forEach(field -> requireJsonValue(aggregate, field));
      }
    }
    Map<Integer, Integer> keys = new HashMap<>();
    aggregate.getGroupSet().asList().forEach(key -> keys.put(key, keys.size()));
    aggregate.getAggCallList().forEach(call -> call.getArgList().forEach(keys::remove));
    return new Task(
        aggregate, functions(aggregate), EnumerableRules.ENUMERABLE_AGGREGATE_RULE, keys);
  }

  /** Calcite would write a date as its number of days, and a struct without its names. */
  private static void requireJsonValue(Aggregate aggregate, int field) {
    DataType type =
        Types.toDataType(RexInputRef.of(field, aggregate.getInput().getRowType()).getType());
    if (!type.isNumeric()
        && !Set.of(TypeKind.TEXT, TypeKind.BOOLEAN, TypeKind.NULL).contains(type.kind())) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED,
          functions(aggregate)
              + " takes text, numbers and booleans; cast the "
              + type
              + " to VARCHAR");
    }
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

  /** Whether Calcite's code looks at a field of the inputs at all. */
  boolean reads(int field) {
    return !(logical instanceof Aggregate aggregate)
        || RelOptUtil.getAllFields(aggregate).contains(field);
  }

  /** Whether a field is compared: as a key, by a condition, or to drop repeats. */
  boolean compares(int field) {
    if (logical instanceof Aggregate aggregate) {
      return aggregate.getGroupSet().get(field)
          || orders(field)
          || aggregate.getAggCallList().stream()
              .anyMatch(call -> call.isDistinct() && call.getArgList().contains(field));
    }
    return orders(field) || Rexes.inputs(((AsofJoin) logical).getCondition()).get(field);
  }

  /** Whether a field is compared by order, and not only for equality. */
  boolean orders(int field) {
    return logical instanceof Aggregate aggregate
        ? aggregate.getAggCallList().stream()
            .anyMatch(call -> call.collation.getKeys().contains(field))
        : Rexes.inputs(((AsofJoin) logical).getMatchCondition()).get(field);
  }
}
