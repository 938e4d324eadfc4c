package dev.fletch.selection;

import dev.fletch.expression.Expression;
import dev.fletch.expression.Expressions;
import dev.fletch.store.index.route.Route;
import dev.fletch.store.index.route.Routing;
import dev.fletch.store.index.route.Terms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a selection found its rows.
 *
 * @param terms the alternatives of the predicate, each a list of leaves that must all hold. A leaf
 *     is there once for each route that it took in some file
 * @param notes why an index was passed over, and the like
 */
public record QueryPlan(
    long tableRows, long matchedRows, List<List<Leaf>> terms, List<String> notes) {
  /**
   * One test.
   *
   * @param test its column and operator, such as {@code amount >=}
   * @param route {@code bitmap}, {@code sorted_rows}, {@code chunk_minmax+verify}, {@code
   *     presence}, {@code categorical-empty} or {@code scan}
   * @param candidateChunks for the route by chunks, how many it left to check; else 0
   */
  public record Leaf(String test, String route, long candidateChunks) {}

  static QueryPlan of(long tableRows, long matchedRows, Expression predicate, List<Routing> files) {
    Expression normal = Expressions.pushNotDown(predicate);
    List<Expression> leaves = Terms.leaves(normal);
    Set<String> notes = new LinkedHashSet<>();
    files.forEach(file -> notes.addAll(file.notes()));
    Optional<List<List<Integer>>> flat =
        Expressions.conjuncts(normal).isEmpty() ? Optional.of(List.of()) : Terms.flatten(normal);
    if (flat.isEmpty()) {
      notes.add(
          "over "
              + Terms.MOST
              + " terms: evaluated as a tree, whose leaves are listed as one term");
    }
    List<List<Leaf>> terms = new ArrayList<>();
    for (List<Integer> term :
        flat.orElseGet(() -> List.of(IntStream.range(0, leaves.size()).boxed().toList()))) {
      terms.add(term.stream().flatMap(leaf -> routes(leaves.get(leaf), leaf, files)).toList());
    }
    return new QueryPlan(tableRows, matchedRows, List.copyOf(terms), List.copyOf(notes));
  }

  private static Stream<Leaf> routes(Expression leaf, int number, List<Routing> files) {
    Map<Route, Long> chunks = new TreeMap<>();
    for (Routing file : files) {
      if (number < file.steps().size()) {
        chunks.merge(
            file.steps().get(number).route(),
            file.steps().get(number).candidateChunks(),
            Long::sum);
      }
    }
    return chunks.entrySet().stream()
        .map(each -> new Leaf(Terms.label(leaf), each.getKey().toString(), each.getValue()));
  }

  @Override
  public String toString() {
    StringJoiner lines =
        new StringJoiner("\n")
            .add("QueryPlan: " + matchedRows + " / " + tableRows + " rows matched");
    for (int term = 0; term < terms.size(); term++) {
      lines.add("  AND-term " + term + ":");
      terms.get(term).forEach(leaf -> lines.add("    " + leaf.test + " via " + leaf.route));
    }
    notes.forEach(note -> lines.add("  note: " + note));
    return lines.toString();
  }
}
