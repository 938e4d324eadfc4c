package dev.fletch.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a {@code FROM} clause offers.
 *
 * @param key columns that together tell its rows apart, or none if there are no such columns
 * @param rows a bound on the number of its rows
 */
record Scope(Piece from, List<Piece> columns, List<Piece> key, long rows) {
  static Scope ofTable(String table, String alias) {
    Piece id = Piece.of(Kind.INTEGER, alias + ".id");
    List<Piece> columns = new ArrayList<>(List.of(id));
    Kind.STORED.forEach(kind -> columns.add(Piece.of(kind, alias + "." + kind.column())));
    return new Scope(
        Piece.clause("t_" + table + " " + alias), columns, List.of(id), Tables.SIZES.get(table));
  }

  /** The columns of both, under another {@code FROM} clause. */
  Scope with(Scope other, Piece both) {
    List<Piece> bothKeys =
        key.isEmpty() || other.key.isEmpty() ? List.of() : concat(key, other.key);
    return new Scope(both, concat(columns, other.columns), bothKeys, (rows + 1) * (other.rows + 1));
  }

  private static List<Piece> concat(List<Piece> first, List<Piece> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
