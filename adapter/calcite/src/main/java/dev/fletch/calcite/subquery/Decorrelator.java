package dev.fletch.calcite.subquery;

import com.google.common.collect.ImmutableList;
import dev.fletch.calcite.rel.Effects;
import dev.fletch.calcite.rel.FletchAggregate;
import dev.fletch.calcite.rel.FletchFilter;
import dev.fletch.calcite.rel.FletchJoin;
import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.FletchRel;
import dev.fletch.calcite.rel.FletchSort;
import dev.fletch.calcite.rel.OuterRow;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.calcite.translate.Widening;
import dev.fletch.operator.join.JoinKind;
import dev.fletch.operator.sort.SortKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Pulls the conditions that use the outer row up to the top of a subquery, where they become a
 * join's. Each method gives null where that would change the rows.
 */
final class Decorrelator {
  /** A query in which equal values of the fields from {@code firstKey} on go with one outer row. */
  private record Keyed(RelNode rel, int firstKey, List<RexNode> conditions) {}

  private final OuterRow row;

  Decorrelator(OuterRow row) {
    this.row = row;
  }

  @Nullable Pulled pull(RelNode rel) {
    if (!row.isUsedBy(rel)) {
      return new Pulled(rel, List.of());
    } else if (rel instanceof FletchFilter filter) {
      Pulled input = pull(filter.getInput());
      return input == null ? null : filter(input, Rexes.conjuncts(filter.getCondition()));
    } else if (rel instanceof FletchJoin join) {
      return join(join);
    } else if (((FletchRel) rel).expressions().stream().anyMatch(row::isUsedBy)) {
      return null;
    } else if (rel instanceof FletchProject project) {
      return project.containsOver() ? null : project(project);
    } else if (rel instanceof FletchAggregate aggregate) {
      return Aggregate.isSimple(aggregate) && !aggregate.isScalar() ? group(aggregate) : null;
    } else if (rel instanceof FletchSort sort) {
      return sort.fetch == null && sort.offset == null ? pull(sort.getInput()) : limit(sort);
    }
    return null;
  }

  /** Groups by the correlated keys too. An aggregate without keys loses its row for no input. */
  @Nullable Pulled group(FletchAggregate aggregate) {
    Keyed input = keyed(aggregate.getInput());
    if (input == null) {
      return null;
    }
    int added = Rexes.width(input.rel) - input.firstKey;
    ImmutableBitSet keys =
        aggregate
            .getGroupSet()
            .union(ImmutableBitSet.range(input.firstKey, input.firstKey + added));
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      calls.add(
          AggregateCall.create(
              call.getAggregation(),
              call.isDistinct(),
              call.isApproximate(),
              call.ignoreNulls(),
              call.rexList,
              call.getArgList(),
              call.filterArg,
              null,
              call.collation,
              keys.isEmpty(),
              input.rel,
              null,
              call.name));
    }
    RelNode grouped = new FletchAggregate(input.rel, keys, null, calls);
    List<RexNode> fields = Rexes.fields(grouped);
    Collections.rotate(fields.subList(aggregate.getGroupCount(), fields.size()), -added);
    int shift = Rexes.width(aggregate) - input.firstKey;
    return new Pulled(FletchProject.of(grouped, fields), RexUtil.shift(input.conditions, shift));
  }

  /** A condition that can fail goes up with the correlated one that was written to guard it. */
  private Pulled filter(Pulled input, List<RexNode> conditions) {
    List<RexNode> local = new ArrayList<>();
    List<RexNode> pulled = new ArrayList<>(input.conditions());
    for (RexNode condition : conditions) {
      boolean guarded = !pulled.isEmpty() && Effects.canFail(condition);
      (guarded || row.isUsedBy(condition) ? pulled : local).add(condition);
    }
    return new Pulled(FletchFilter.of(input.rel(), local), pulled);
  }

  private @Nullable Pulled project(FletchProject project) {
    Pulled input = pull(project.getInput());
    if (input == null) {
      return null;
    }
    List<RexNode> values = new ArrayList<>(project.getProjects());
    values.addAll(Rexes.fields(input.rel()));
    return new Pulled(
        FletchProject.of(input.rel(), values),
        RexUtil.shift(input.conditions(), Rexes.width(project)));
  }

  private @Nullable Pulled join(FletchJoin join) {
    boolean inner = join.kind() == JoinKind.INNER;
    boolean onlyLeft =
        !row.isUsedBy(join.getRight()) && join.expressions().stream().noneMatch(row::isUsedBy);
    Pulled left =
        inner || (onlyLeft && !FletchJoin.padsLeft(join.kind())) ? pull(join.getLeft()) : null;
    Pulled right = pull(join.getRight());
    if (left == null || right == null) {
      return null;
    }
    int leftWidth = Rexes.width(join.getLeft());
    int added = Rexes.width(left.rel()) - leftWidth;
    List<RexNode> own = inner ? List.of() : join.conditions();
    RelNode joined =
        FletchJoin.of(left.rel(), right.rel(), join.kind(), shiftFrom(own, leftWidth, added))
            .withInTests(shiftFrom(join.inTests(), leftWidth, added));
    List<RexNode> fields = Rexes.fields(joined);
    Collections.rotate(fields.subList(leftWidth, Rexes.width(join) + added), -added);
    List<RexNode> conditions =
        new ArrayList<>(shiftFrom(left.conditions(), leftWidth, Rexes.width(join) - leftWidth));
    conditions.addAll(
        RexUtil.shift(
            shiftFrom(right.conditions(), Rexes.width(join.getRight()), added), leftWidth));
    return filter(
        new Pulled(FletchProject.of(joined, fields), conditions),
        inner ? join.conditions() : List.of());
  }

  /** LIMIT for each outer row is a range of row numbers within each partition of the keys. */
  private @Nullable Pulled limit(FletchSort sort) {
    Keyed input = keyed(sort.getInput());
    if (input == null
        || sort.offset != null
        || !(sort.fetch instanceof RexLiteral count)
        || count.isNull()) {
      return null;
    }
    RexBuilder rexBuilder = sort.getCluster().getRexBuilder();
    List<RexNode> fields = Rexes.fields(input.rel);
    ImmutableList.Builder<RexFieldCollation> order = ImmutableList.builder();
    for (SortKey key : FletchSort.keys(sort.getCollation(), field -> field)) {
      SqlKind nulls = key.nullsFirst() ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST;
      order.add(
          new RexFieldCollation(
              fields.get(key.column()),
              key.descending() ? Set.of(nulls, SqlKind.DESCENDING) : Set.of(nulls)));
    }
    fields.add(
        rexBuilder.makeOver(
            rexBuilder.getTypeFactory().createSqlType(SqlTypeName.BIGINT),
            SqlStdOperatorTable.ROW_NUMBER,
            List.of(),
            List.copyOf(Util.skip(fields, input.firstKey)),
            order.build(),
            RexWindowBounds.UNBOUNDED_PRECEDING,
            RexWindowBounds.CURRENT_ROW,
            true,
            true,
            false,
            false,
            false));
    RelNode numbered = FletchProject.of(input.rel, fields);
    RexNode within =
        rexBuilder.makeCall(
            SqlStdOperatorTable.LESS_THAN_OR_EQUAL, Util.last(Rexes.fields(numbered)), count);
    return new Pulled(FletchFilter.of(numbered, List.of(within)), input.conditions);
  }

  /** Pulls a query whose conditions are all equalities, or do not read its rows at all. */
  private @Nullable Keyed keyed(RelNode rel) {
    Pulled pulled = pull(rel);
    if (pulled == null) {
      return null;
    }
    List<RexNode> fields = Rexes.fields(pulled.rel());
    int firstKey = fields.size();
    List<RexNode> conditions = new ArrayList<>();
    for (RexNode condition : pulled.conditions()) {
      if (Rexes.inputs(condition).isEmpty()) {
        conditions.add(condition);
        continue;
      }
      int side = innerSide(condition);
      if (side < 0) {
        return null;
      }
      RexCall equality = (RexCall) condition;
      RexNode key = Widening.strip(equality.getOperands().get(side));
      RexNode ref = new RexInputRef(fields.size(), key.getType());
      conditions.add(
          equality.clone(equality.getType(), List.of(equality.getOperands().get(1 - side), ref)));
      fields.add(key);
    }
    return new Keyed(FletchProject.of(pulled.rel(), fields), firstKey, conditions);
  }

  /**
   * Which operand of an equality with the outer row is the query's own; -1 for other conditions.
   */
  private int innerSide(RexNode condition) {
    if (condition.isA(SqlKind.EQUALS) || condition.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
      for (int side = 0; side < 2; side++) {
        RexNode inner = ((RexCall) condition).getOperands().get(side);
        RexNode outer = ((RexCall) condition).getOperands().get(1 - side);
        // Several exact numbers can equal one floating number, and would form several groups.
        boolean rounds =
            SqlTypeUtil.isApproximateNumeric(outer.getType())
                && SqlTypeUtil.isExactNumeric(inner.getType());
        if (!row.isUsedBy(inner)
            && row.isUsedBy(outer)
            && Rexes.inputs(outer).isEmpty()
            && !rounds) {
          return side;
        }
      }
    }
    return -1;
  }

  private static List<RexNode> shiftFrom(List<RexNode> nodes, int first, int distance) {
    return nodes.stream().map(node -> RexUtil.shift(node, first, distance)).toList();
  }
}
