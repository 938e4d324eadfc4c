package dev.fletch.differential;

import java.util.List;

/** Makes expressions over the columns of a scope. */
final class Expressions {
  private static final List<String> FRAME_STARTS =
      List.of("unbounded preceding", "3 preceding", "1 preceding", "current row");
  private static final List<String> FRAME_ENDS =
      List.of("current row", "2 following", "unbounded following");

  private final Dice dice;
  private final Scope scope;

  Expressions(Dice dice, Scope scope) {
    this.dice = dice;
    this.scope = scope;
  }

  Piece scalar(Kind kind, int depth) {
    if (kind == Kind.APPROXIMATE || (depth > 0 && !dice.oneIn(4))) {
      return Forms.fill(Forms.SCALAR, kind, dice, operand -> scalar(operand, depth - 1));
    }
    return dice.oneIn(3) ? literal(kind) : column(kind);
  }

  Piece column(Kind kind) {
    List<Piece> columns = scope.columns().stream().filter(column -> column.kind() == kind).toList();
    return columns.isEmpty() ? literal(kind) : dice.pick(columns);
  }

  /** Half are the plain comparisons with constants that scans prune by. */
  Piece condition() {
    if (dice.oneIn(2)) {
      return scalar(Kind.BOOLEAN, dice.between(1, 3));
    }
    Piece test = againstConstants();
    return dice.oneIn(2)
        ? test
        : Piece.of(
            Kind.BOOLEAN, dice.pick("(# and #)", "(# or #)", "(not (# or #))"), test, condition());
  }

  Piece aggregate(Kind kind) {
    Piece call =
        Forms.fill(Forms.AGGREGATE, kind, dice, operand -> scalar(operand, dice.between(0, 1)));
    return dice.oneIn(5)
        ? Piece.of(kind, "# filter (where #)", call.asClause(), condition())
        : call;
  }

  /** A window function whose result does not depend on the order of tied rows. */
  Piece window(Kind kind) {
    Piece partition =
        dice.oneIn(3)
            ? Piece.NOTHING
            : Piece.optional("partition by # ", column(dice.pick(Kind.STORED)));
    Piece order = ordering(column(dice.pick(Kind.STORED)));
    if (scope.key().isEmpty() || dice.oneIn(2)) {
      return overPeers(kind, partition, order);
    }
    Piece total =
        Piece.clause(
            "(#order by #, #",
            partition,
            order,
            Piece.list(scope.key().stream().map(this::fixedOrdering).toList()));
    if (kind == Kind.INTEGER && dice.oneIn(2)) {
      return Piece.of(kind, dice.pick("row_number()", "ntile(3)") + " over #)", total);
    } else if (kind != Kind.APPROXIMATE && dice.oneIn(3)) {
      return Piece.of(
          kind,
          dice.pick("lag", "lead") + dice.pick("(#)", "(#, 2)") + " over #)",
          column(kind),
          total);
    }
    Piece function =
        kind != Kind.APPROXIMATE && dice.oneIn(3)
            ? Piece.clause(
                dice.pick("first_value(#)", "last_value(#)", "nth_value(#, 2)"), column(kind))
            : windowAggregate(kind);
    return Piece.of(kind, "# over # " + frame("rows") + ")", function, total);
  }

  Piece ordering(Piece value) {
    return Piece.clause(
        "# " + dice.pick("asc", "desc") + " nulls " + dice.pick("first", "last"), value);
  }

  /** A key, as a clause so that cutting a query down leaves it alone. */
  private Piece fixedOrdering(Piece column) {
    return ordering(column.asClause());
  }

  private Piece overPeers(Kind kind, Piece partition, Piece order) {
    if ((kind == Kind.INTEGER || kind == Kind.APPROXIMATE) && dice.oneIn(2)) {
      String ranking =
          kind == Kind.INTEGER
              ? dice.pick("rank()", "dense_rank()")
              : dice.pick("percent_rank()", "cume_dist()");
      return Piece.of(kind, ranking + " over (#order by #)", partition, order);
    }
    Piece frame =
        dice.oneIn(3)
            ? Piece.optional(
                "order by # " + frame("range"),
                ordering(column(dice.oneIn(2) ? Kind.INTEGER : Kind.DECIMAL)))
            : dice.oneIn(2) ? Piece.optional("order by #", order) : Piece.NOTHING;
    return Piece.of(kind, "# over (##)", windowAggregate(kind), partition, frame);
  }

  private Piece windowAggregate(Kind kind) {
    return Forms.fill(Forms.WINDOW, kind, dice, operand -> scalar(operand, 0)).asClause();
  }

  private String frame(String unit) {
    return unit + " between " + dice.pick(FRAME_STARTS) + " and " + dice.pick(FRAME_ENDS);
  }

  private Piece againstConstants() {
    Kind kind = dice.pick(Kind.STORED);
    Piece column = column(kind);
    return switch (dice.between(0, 5)) {
      case 0 -> Piece.of(Kind.BOOLEAN, dice.pick("(# is null)", "(# is not null)"), column);
      case 1 ->
          Piece.of(
              Kind.BOOLEAN,
              dice.pick("(# in (#, #, #))", "(# not in (#, #, #))"),
              column,
              literal(kind),
              literal(kind),
              literal(kind));
      default -> Piece.of(Kind.BOOLEAN, "(# " + comparison() + " #)", column, literal(kind));
    };
  }

  String comparison() {
    return dice.pick("=", "<>", "<", "<=", ">", ">=");
  }

  private Piece literal(Kind kind) {
    return Samples.literal(kind, dice.oneIn(12) ? null : Samples.value(kind, dice));
  }
}
