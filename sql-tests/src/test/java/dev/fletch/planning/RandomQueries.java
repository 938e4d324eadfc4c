package dev.fletch.planning;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Writes random queries, rich in joins and subqueries, over tables of integers a, b and c. */
final class RandomQueries {
  static final List<String> TABLES = List.of("t0", "t1", "t2", "t3");

  private final Random random;
  private int aliases;

  RandomQueries(long seed) {
    this.random = new Random(seed);
  }

  String query() {
    return select(List.of(), 2);
  }

  /** A query with the columns a, b and c, which may use the outer ones. */
  private String select(List<String> outer, int depth) {
    List<String> own = new ArrayList<>();
    String from = from(outer, own, depth);
    String where = random.nextInt(5) == 0 ? "" : " where " + correlated(outer, own, depth);
    String body = " from " + from + where;
    String first = pick(own);
    String second = pick(own);
    return switch (random.nextInt(9)) {
      case 0 -> grouped(first, second, body, depth);
      case 1 -> "select distinct " + list(first, second, pick(own)) + body;
      case 2 ->
          "select "
              + list(first, second, first)
              + body
              + " order by 1 nulls first, 2 desc nulls last limit 2";
      case 3 ->
          "select "
              + list(first, second, aggregate(own) + " over (partition by " + first + ")")
              + body;
      case 4 ->
          "select "
              + list(first, second, pick(own))
              + body
              + pick(" union all ", " union ", " except ", " intersect ")
              + "select a, b, c from "
              + pick(TABLES);
      default -> "select " + list(first, value(both(outer, own), depth), second) + body;
    };
  }

  private String grouped(String key, String argument, String body, int depth) {
    String having = random.nextBoolean() ? "" : " having " + condition(List.of(key), depth);
    String last = random.nextBoolean() ? "count(*)" : value(List.of(key), depth);
    return "select "
        + list(key, aggregate(List.of(argument)), last)
        + body
        + " group by "
        + key
        + having;
  }

  private String from(List<String> outer, List<String> own, int depth) {
    StringBuilder from = new StringBuilder(table(outer, own, depth));
    for (int i = random.nextInt(depth + 2); i > 0 && own.size() < 9; i--) {
      List<String> left = List.copyOf(own);
      String kind = pick("join", "join", "left join", "right join", "full join", "lateral");
      if (kind.equals("lateral") && depth > 0) {
        from.append(pick(" join", " left join"))
            .append(" lateral ")
            .append(table(left, own, depth, true))
            .append(" on true");
      } else {
        from.append(' ')
            .append(kind.replace("lateral", "join"))
            .append(' ')
            .append(table(List.of(), own, depth));
        String on = pick(left) + " = " + pick(own.subList(left.size(), own.size()));
        from.append(" on ").append(on);
        from.append(
            random.nextBoolean() ? "" : " and " + condition(own, kind.equals("join") ? depth : 0));
      }
    }
    return from.toString();
  }

  private String table(List<String> outer, List<String> own, int depth) {
    return table(outer, own, depth, depth > 0 && random.nextInt(4) == 0);
  }

  private String table(List<String> outer, List<String> own, int depth, boolean derived) {
    String alias = "x" + aliases++;
    own.addAll(List.of(alias + ".a", alias + ".b", alias + ".c"));
    return (derived ? "(" + select(outer, depth - 1) + ")" : pick(TABLES)) + " " + alias;
  }

  private String correlated(List<String> outer, List<String> own, int depth) {
    if (outer.isEmpty() || random.nextInt(4) == 0) {
      return condition(own, depth);
    }
    String link =
        pick(own) + pick(" = ", " = ", " = ", " < ", " is not distinct from ") + pick(outer);
    return random.nextBoolean() ? link : link + " and " + condition(both(outer, own), depth);
  }

  private String condition(List<String> columns, int depth) {
    String column = pick(columns);
    return switch (random.nextInt(depth > 0 ? 12 : 7)) {
      case 0 -> column + pick(" is null", " is not null");
      case 1, 2 -> column + relation() + random.nextInt(4);
      case 3 -> column + relation() + value(columns, depth);
      case 4 -> column + pick(" in ", " not in ") + pick("(1, 2)", "(0, null)");
      case 5 ->
          "("
              + condition(columns, depth - 1)
              + pick(" or ", " and ")
              + condition(columns, depth)
              + ")";
      case 6 -> "not (" + condition(columns, depth) + ")";
      case 7, 8 -> pick("", "not ") + "exists (" + select(columns, depth - 1) + ")";
      case 9, 10 -> column + pick(" in (", " not in (") + column(columns, depth, false) + ")";
      default -> column + relation() + pick("any (", "all (") + column(columns, depth, false) + ")";
    };
  }

  private String value(List<String> columns, int depth) {
    return switch (random.nextInt(depth > 0 ? 6 : 4)) {
      case 0 -> pick(columns);
      case 1 -> "coalesce(" + pick(columns) + ", 1)";
      case 2 -> pick(columns) + " + " + pick(columns);
      case 3 -> "case " + "when " + condition(columns, depth) + " then 1 else 0 end";
      default -> "(" + column(columns, depth, true) + ")";
    };
  }

  /** A subquery of one column, and of at most one row if it is to be a value. */
  private String column(List<String> outer, int depth, boolean single) {
    List<String> own = new ArrayList<>();
    String from = from(outer, own, depth - 1);
    String body = " from " + from + " where " + correlated(outer, own, depth - 1);
    if (random.nextInt(3) < (single ? 2 : 1)) {
      return "select " + aggregate(own) + pick("", " + 1") + body;
    }
    String value = random.nextBoolean() ? pick(own) : value(both(outer, own), 0);
    return "select " + value + body + (single ? " order by 1 nulls last limit 1" : "");
  }

  private String aggregate(List<String> columns) {
    return pick("count(*)", "count(%s)", "min(%s)", "max(%s)", "sum(%s)")
        .replace("%s", pick(columns));
  }

  private String relation() {
    return pick(" = ", " <> ", " < ", " >= ");
  }

  private static String list(String a, String b, String c) {
    return a + " as a, " + b + " as b, " + c + " as c";
  }

  private static List<String> both(List<String> outer, List<String> own) {
    return Stream.concat(outer.stream(), own.stream()).toList();
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
