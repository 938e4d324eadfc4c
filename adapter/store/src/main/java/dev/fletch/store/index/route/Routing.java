package dev.fletch.store.index.route;

import dev.fletch.expression.Expression;
import dev.fletch.store.index.rows.RowSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a condition is answered on one file.
 *
 * @param steps the route of each of {@link Terms#leaves}
 * @param candidates the only rows that can pass, or null for all
 * @param exact whether every candidate passes
 * @param notes why an index was not used
 */
public record Routing(
    List<Step> steps, @Nullable RowSet candidates, boolean exact, List<String> notes) {
  /** A leaf's route, and for the route by chunks how many of them it leaves. */
  public record Step(Expression leaf, Route route, long candidateChunks) {}

  /** The lines of a SQL plan. */
  public List<String> explain() {
    Stream<String> routes =
        steps.stream().map(step -> Terms.label(step.leaf) + " via " + step.route);
    return Stream.concat(routes, notes.stream()).distinct().toList();
  }
}
