package dev.fletch.format.database;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A piece of SQL and the values of its parameters.
 *
 * @param exact for a condition, whether it is true, false and unknown for just the rows for which
 *     Fletch's is. If not, it is still true wherever Fletch's is.
 */
record Clause(String sql, List<Object> parameters, boolean exact) {
  static Clause join(String operator, List<Clause> parts) {
    return new Clause(
        parts.stream().map(Clause::sql).collect(Collectors.joining(" " + operator + " ", "(", ")")),
        parts.stream().flatMap(part -> part.parameters.stream()).toList(),
        parts.stream().allMatch(Clause::exact));
  }
}
