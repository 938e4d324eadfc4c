package dev.fletch.differential;

import java.util.List;
import java.util.Locale;

/** What a piece of a query stands for. The generator puts a piece only where its kind is safe. */
enum Kind {
  BOOLEAN("boolean"),
  /** Small enough that a few steps of arithmetic cannot overflow. */
  INTEGER("integer"),
  /** Any 64-bit integer. */
  BIG("bigint"),
  DECIMAL("decimal(9, 2)"),
  /** A decimal of up to 30 digits. */
  WIDE("decimal(30, 4)"),
  /** NaN, an infinity or a multiple of a quarter, so that sums are exact in any order. */
  DOUBLE("double"),
  TEXT("varchar"),
  DATE("date"),
  TIMESTAMP("timestamp"),
  /** A number that the engines may round differently, so nothing is built on it. */
  APPROXIMATE("double"),
  /** A query or clause. */
  CLAUSE("");

  /** The kinds that the tables have a column of. */
  static final List<Kind> STORED = List.of(values()).subList(0, APPROXIMATE.ordinal());

  final String sqlType;

  Kind(String sqlType) {
    this.sqlType = sqlType;
  }

  /** The name of the tables' column of this kind. */
  String column() {
    return "c_" + name().toLowerCase(Locale.ROOT);
  }
}
