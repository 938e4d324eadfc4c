package dev.fletch.differential;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the query of a seed. Each has exactly one right answer, up to the order of its rows. */
final class QueryGenerator {
  /** No {@code FROM} clause may give more rows than this. */
  private static final long MOST_ROWS = 15_000;

  /**
   * A whole query.
   *
   * @param ordered whether it settles the order of its rows too
   */
  record Query(Piece text, boolean ordered) {}

  private final Dice dice;
  private int aliases;

  QueryGenerator(long seed) {
    this.dice = new Dice(seed);
  }

  Query query() {
    List<Kind> kinds = kinds(dice.between(1, 3));
    if (dice.oneIn(4)) {
      return new Query(sorted(select(kinds, 2), kinds), true);
    } else if (dice.oneIn(5)) {
      kinds.add(Kind.APPROXIMATE);
    }
    return new Query(select(kinds, 2), false);
  }

  private List<Kind> kinds(int count) {
    return Stream.generate(() -> dice.oneIn(4) ? Kind.INTEGER : dice.pick(Kind.STORED))
        .limit(count)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private Piece sorted(Piece select, List<Kind> kinds) {
    Expressions any = new Expressions(dice, table());
    List<Piece> keys =
        IntStream.rangeClosed(1, kinds.size())
            .mapToObj(position -> any.ordering(Piece.clause("" + position)))
            .toList();
    Piece limit =
        dice.oneIn(3)
            ? Piece.NOTHING
            : Piece.optional(" limit " + dice.between(0, 20) + dice.pick("", "", " offset 3"));
    return Piece.clause("# order by ##", select, Piece.list(keys), limit);
  }

  private Piece select(List<Kind> kinds, int depth) {
    boolean exact = !kinds.contains(Kind.APPROXIMATE);
    if (depth > 0 && exact && dice.oneIn(7)) {
      String operator = dice.pick("union", "intersect", "except") + dice.pick("", " all");
      return Piece.clause(
          "(#) " + operator + " (#)", select(kinds, depth - 1), select(kinds, depth - 1));
    }
    Scope scope = from(depth);
    Expressions expressions = new Expressions(dice, scope);
    Piece where =
        dice.oneIn(4) ? Piece.NOTHING : Piece.optional(" where #", condition(scope, depth));
    if (dice.oneIn(3)) {
      return grouped(kinds, scope, where);
    }
    boolean windows = dice.oneIn(4) && scope.rows() < MOST_ROWS / 5;
    List<Piece> items = new ArrayList<>();
    for (Kind kind : kinds) {
      if (windows && !dice.oneIn(3)) {
        items.add(expressions.window(kind));
      } else if (depth > 0 && kind != Kind.APPROXIMATE && dice.oneIn(10)) {
        items.add(kind == Kind.BOOLEAN ? subqueryTest(scope) : scalarSubquery(kind, scope));
      } else {
        items.add(expressions.scalar(kind, dice.between(0, 3)));
      }
    }
    Piece distinct = exact && dice.oneIn(6) ? Piece.optional("distinct ") : Piece.NOTHING;
    return Piece.clause("select ## from ##", distinct, named(items), scope.from(), where);
  }

  private Piece grouped(List<Kind> kinds, Scope scope, Piece where) {
    Expressions expressions = new Expressions(dice, scope);
    boolean sets = dice.oneIn(6);
    List<Piece> items = new ArrayList<>();
    Set<String> keys = new LinkedHashSet<>();
    for (Kind kind : kinds) {
      Piece column = kind == Kind.APPROXIMATE ? Piece.NOTHING : expressions.column(kind);
      if (!scope.columns().contains(column) || dice.oneIn(2)) {
        items.add(expressions.aggregate(kind));
      } else {
        items.add(sets || dice.oneIn(2) ? column : expressions.scalar(kind, 1));
        keys.add(sets ? column.template() : Integer.toString(items.size()));
      }
    }
    String list = String.join(", ", keys);
    String grouping =
        keys.isEmpty()
            ? ""
            : " group by " + (sets ? dice.pick("rollup", "cube") + " (" + list + ")" : list);
    Piece having =
        dice.oneIn(4)
            ? Piece.optional(
                " having # " + expressions.comparison() + " " + dice.between(0, 5),
                expressions.aggregate(Kind.INTEGER))
            : Piece.NOTHING;
    return Piece.clause(
        "select # from ##" + grouping + "#", named(items), scope.from(), where, having);
  }

  private static Piece named(List<Piece> items) {
    return Piece.list(
        IntStream.range(0, items.size())
            .mapToObj(i -> Piece.clause("# as v" + i, items.get(i)))
            .toList());
  }

  private Scope from(int depth) {
    Scope scope = source(depth);
    for (int joins = 0; joins < 2 && dice.oneIn(3); joins++) {
      Scope other = source(depth - 1);
      Scope both = scope.with(other, Piece.NOTHING);
      if (both.rows() <= MOST_ROWS) {
        String type =
            dice.pick("join", "join", "left join", "left join", "right join", "full join");
        scope =
            scope.with(
                other,
                Piece.clause(
                    "# " + type + " # on #", scope.from(), other.from(), link(scope, other)));
      }
    }
    return scope;
  }

  private Scope source(int depth) {
    if (depth <= 0 || !dice.oneIn(4)) {
      return table();
    }
    List<Kind> kinds = kinds(dice.between(2, 4));
    String alias = "q" + aliases++;
    List<Piece> columns =
        IntStream.range(0, kinds.size())
            .mapToObj(i -> Piece.of(kinds.get(i), alias + ".v" + i))
            .toList();
    Piece select = select(kinds, 0);
    Piece from = Piece.clause("(#) " + alias, dice.oneIn(4) ? sorted(select, kinds) : select);
    return new Scope(from, columns, List.of(), Tables.SIZES.get("many"));
  }

  private Scope table() {
    return Scope.ofTable(
        dice.oneIn(25) ? "empty" : dice.pick("many", "some", "some", "few"), "r" + aliases++);
  }

  /** A condition between two scopes: mostly an equality, sometimes with more. */
  private Piece link(Scope left, Scope right) {
    Kind kind = dice.pick(right.columns()).kind();
    Expressions first = new Expressions(dice, left);
    String operator = dice.oneIn(4) ? dice.pick("<", ">=", "<>", "is not distinct from") : "=";
    Piece link =
        Piece.of(
            Kind.BOOLEAN,
            "(# " + operator + " #)",
            dice.oneIn(5) ? first.scalar(kind, 1) : first.column(kind),
            new Expressions(dice, right).column(kind));
    if (dice.oneIn(2)) {
      return link;
    }
    Piece more =
        dice.oneIn(2)
            ? link(left, right)
            : new Expressions(dice, left.with(right, Piece.NOTHING)).condition();
    return Piece.of(Kind.BOOLEAN, dice.oneIn(6) ? "(# or #)" : "(# and #)", link, more);
  }

  private Piece condition(Scope scope, int depth) {
    Piece plain = new Expressions(dice, scope).condition();
    if (depth <= 0 || !dice.oneIn(3)) {
      return plain;
    }
    return dice.oneIn(2)
        ? subqueryTest(scope)
        : Piece.of(Kind.BOOLEAN, dice.pick("(# and #)", "(# or #)"), plain, subqueryTest(scope));
  }

  private Piece subqueryTest(Scope outer) {
    Kind kind = dice.pick(outer.columns()).kind();
    Expressions outside = new Expressions(dice, outer);
    if (dice.oneIn(4)) {
      return Piece.of(
          Kind.BOOLEAN,
          "(# " + outside.comparison() + " #)",
          outside.column(kind),
          scalarSubquery(kind, outer));
    }
    Scope inner = table();
    Piece select =
        Piece.clause(
            "(select # from ##)",
            new Expressions(dice, inner).column(kind),
            inner.from(),
            innerFilter(outer, inner));
    if (dice.oneIn(3)) {
      return Piece.of(Kind.BOOLEAN, dice.pick("(exists #)", "(not exists #)"), select);
    }
    String operator =
        dice.oneIn(4)
            ? outside.comparison() + dice.pick(" any", " all")
            : dice.pick("in", "not in");
    return Piece.of(Kind.BOOLEAN, "(# " + operator + " #)", outside.column(kind), select);
  }

  private Piece scalarSubquery(Kind kind, Scope outer) {
    Scope inner = table();
    // As a clause, the aggregate is never cut down to a value that would give many rows.
    Piece item = new Expressions(dice, inner).aggregate(kind).asClause();
    return Piece.of(kind, "(select # from ##)", item, inner.from(), innerFilter(outer, inner));
  }

  private Piece innerFilter(Scope outer, Scope inner) {
    return dice.oneIn(5)
        ? Piece.NOTHING
        : Piece.optional(
            " where #",
            dice.oneIn(3) ? new Expressions(dice, inner).condition() : link(outer, inner));
  }
}
