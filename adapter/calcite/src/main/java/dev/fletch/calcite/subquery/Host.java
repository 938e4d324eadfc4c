package dev.fletch.calcite.subquery;

import dev.fletch.calcite.rel.AggregateFunctions;
import dev.fletch.calcite.rel.FletchAggregate;
import dev.fletch.calcite.rel.FletchCorrelate;
import dev.fletch.calcite.rel.FletchFilter;
import dev.fletch.calcite.rel.FletchJoin;
import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.calcite.rel.FletchSort;
import dev.fletch.calcite.rel.FletchUnnest;
import dev.fletch.calcite.rel.OuterRow;
import dev.fletch.calcite.rel.Rexes;
import dev.fletch.operator.join.JoinKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The rows that subqueries are evaluated for. Each subquery adds a join, and so more fields. */
final class Host {
  private final RexBuilder rexBuilder;
  private RelNode rel;

  Host(RelNode rel) {
    this.rel = rel;
    this.rexBuilder = rel.getCluster().getRexBuilder();
  }

  /** The rows as they are now. Their earlier fields keep their numbers. */
  RelNode rel() {
    return rel;
  }

  void filter(RexNode condition) {
    rel = FletchFilter.of(rel, List.of(condition));
  }

  /**
   * Adds the semi, anti or mark join of an IN, or of an EXISTS if there are no operands.
   *
   * @return false, having done nothing, if the query cannot be decorrelated
   */
  boolean test(Subquery query, JoinKind kind, List<RexNode> operands) {
    boolean firstSuffices = operands.isEmpty() && !query.isCorrelated();
    Pulled pulled =
        new Decorrelator(query.row()).pull(firstSuffices ? firstRow(query.rel()) : query.rel());
    if (pulled == null) {
      return false;
    }
    List<RexNode> equalities = new ArrayList<>();
    for (RexNode operand : operands) {
      RexNode value = RexInputRef.of(equalities.size(), pulled.rel().getRowType());
      equalities.add(
          rexBuilder.makeCall(
              SqlStdOperatorTable.EQUALS, operand, RexUtil.shift(value, Rexes.width(rel))));
    }
    List<RexNode> conditions = conditions(pulled, query.row());
    if (kind == JoinKind.SEMI) {
      conditions.addAll(equalities);
      equalities.clear();
    }
    rel = FletchJoin.of(rel, pulled.rel(), kind, conditions).withInTests(equalities);
    return true;
  }

  /** Joins a query's rows to each row, as INNER, LEFT or SINGLE, and gives the query's fields. */
  List<RexNode> attach(Subquery query, JoinKind kind) {
    Peeled peeled = Peeled.of(query.rel());
    OuterRow row = query.row();
    boolean oneRow = peeled.base() instanceof FletchAggregate aggregate && aggregate.isScalar();
    List<RexNode> constants = peeled.withoutBase();
    if (constants != null) {
      return joined(constants, row, Rexes.width(rel));
    } else if (!query.isCorrelated()) {
      return join(new Pulled(query.rel(), List.of()), row, oneRow ? JoinKind.INNER : kind);
    }
    List<RexNode> fields;
    if (oneRow) {
      fields = attachAggregate((FletchAggregate) peeled.base(), peeled.values(), row);
    } else if (peeled.base() instanceof FletchUnnest unnest) {
      fields = attachUnnest(unnest, peeled.values(), row, kind);
    } else {
      fields = attachRows(peeled, row, kind);
    }
    return fields == null ? loop(query, kind) : fields;
  }

  /** As {@link #attach}, by running the query for each row. */
  List<RexNode> loop(Subquery query, JoinKind kind) {
    int width = Rexes.width(rel);
    rel = new FletchCorrelate(rel, query.rel(), kind, query.row().variables());
    return Util.skip(Rexes.fields(rel), width);
  }

  static RelNode firstRow(RelNode query) {
    RexNode one = query.getCluster().getRexBuilder().makeExactLiteral(BigDecimal.ONE);
    return new FletchSort(query, RelCollations.EMPTY, null, one);
  }

  /** A row without a group must see the aggregate of no rows, where a count is 0 and not null. */
  private @Nullable List<RexNode> attachAggregate(
      FletchAggregate aggregate, List<RexNode> values, OuterRow row) {
    Pulled grouped = new Decorrelator(row).group(aggregate);
    if (grouped == null) {
      return null;
    }
    int width = Rexes.width(rel);
    List<RexNode> results = join(grouped, row, JoinKind.LEFT);
    List<RexNode> fields = Rexes.fields(rel);
    for (int i = 0; i < aggregate.getAggCallList().size(); i++) {
      AggregateCall call = aggregate.getAggCallList().get(i);
      if (AggregateFunctions.startsAtZero(call.getAggregation())) {
        List<RexNode> operands =
            List.of(results.get(i), rexBuilder.makeZeroLiteral(call.getType()));
        fields.set(
            width + i, rexBuilder.makeCall(call.getType(), SqlStdOperatorTable.COALESCE, operands));
      }
    }
    return joined(values, row, width).stream()
        .map(value -> Rexes.replaceInputs(value, fields::get))
        .toList();
  }

  private @Nullable List<RexNode> attachUnnest(
      FletchUnnest unnest, List<RexNode> values, OuterRow row, JoinKind kind) {
    List<RexNode> arguments = Peeled.of(unnest.getInput()).withoutBase();
    if (arguments == null || kind == JoinKind.SINGLE || unnest.isOuter()) {
      return null;
    }
    int width = Rexes.width(rel);
    List<RexNode> kept = Rexes.fields(rel);
    kept.addAll(joined(arguments, row, width));
    rel =
        new FletchUnnest(
            FletchProject.of(rel, kept),
            joined(unnest.expressions(), row, width),
            kind == JoinKind.LEFT);
    return whereMatched(values, row, width, kind);
  }

  private @Nullable List<RexNode> attachRows(Peeled peeled, OuterRow row, JoinKind kind) {
    Pulled pulled = new Decorrelator(row).pull(peeled.base());
    if (pulled == null) {
      return null;
    }
    int width = Rexes.width(rel);
    List<RexNode> marked = Rexes.fields(pulled.rel());
    marked.add(rexBuilder.makeLiteral(true));
    join(new Pulled(FletchProject.of(pulled.rel(), marked), pulled.conditions()), row, kind);
    return whereMatched(peeled.values(), row, width, kind);
  }

  /** Values computed after an outer join, and only where its last field shows a match. */
  private List<RexNode> whereMatched(List<RexNode> values, OuterRow row, int width, JoinKind kind) {
    RexNode matched =
        rexBuilder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, Util.last(Rexes.fields(rel)));
    List<RexNode> guarded = new ArrayList<>();
    for (RexNode value : values) {
      RexNode joined = row.joined(value, width);
      RexNode none = rexBuilder.makeNullLiteral(value.getType());
      guarded.add(
          kind == JoinKind.INNER || value instanceof RexInputRef
              ? joined
              : rexBuilder.makeCall(
                  none.getType(), SqlStdOperatorTable.CASE, List.of(matched, joined, none)));
    }
    return guarded;
  }

  private List<RexNode> join(Pulled pulled, OuterRow row, JoinKind kind) {
    int width = Rexes.width(rel);
    rel = FletchJoin.of(rel, pulled.rel(), kind, conditions(pulled, row));
    return Util.skip(Rexes.fields(rel), width);
  }

  private List<RexNode> conditions(Pulled pulled, OuterRow row) {
    return new ArrayList<>(joined(pulled.conditions(), row, Rexes.width(rel)));
  }

  private static List<RexNode> joined(List<RexNode> nodes, OuterRow row, int width) {
    return nodes.stream().map(node -> row.joined(node, width)).toList();
  }
}
