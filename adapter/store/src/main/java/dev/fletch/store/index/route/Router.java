package dev.fletch.store.index.route;

import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.expression.And;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Expressions;
import dev.fletch.expression.Or;
import dev.fletch.source.Source;
import dev.fletch.store.index.rows.RowSet;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Routes a condition on one file. It intersects and unites rows along the tree itself, which gives
 * what its flattened terms would, however many they are. Tests of one column are looked up
 * together, since both ends of a range may each match half the table.
 */
public final class Router {
  /** A lookup with the leaves that it answers, or a junction of such nodes. */
  private record Node(Lookup lookup, List<Integer> leaves, boolean isAnd, List<Node> children) {
    boolean narrows() {
      if (children.isEmpty()) {
        return lookup.fetch() != null;
      }
      return isAnd
          ? children.stream().anyMatch(Node::narrows)
          : children.stream().allMatch(Node::narrows);
    }
  }

  /** Some operands of a junction, with the numbers of their leaves. */
  private record Group(List<Expression> tests, List<Integer> leaves) {}

  private final Schema schema;
  private final FileIndexes indexes;
  private final Set<String> notes = new LinkedHashSet<>();
  private final LookupChooser chooser;
  private final Map<Integer, Lookup> used = new HashMap<>();
  private boolean exact = true;
  private boolean damaged;

  private Router(Source source, FileIndexes indexes, boolean readsData, QueryContext context) {
    // A source looks at its file each time that it is asked for its schema.
    this.schema = source.schema();
    this.indexes = indexes;
    this.chooser = new LookupChooser(source, indexes, readsData, context, notes);
  }

  /**
   * Chooses the routes and fetches the candidates.
   *
   * @param readsData whether columns of the passing rows will be read, and not merely counted
   */
  public static Routing route(
      Expression condition,
      Source source,
      FileIndexes indexes,
      boolean readsData,
      QueryContext context) {
    Expression normal = Expressions.pushNotDown(condition);
    List<Expression> leaves = Terms.leaves(normal);
    List<Integer> numbers = new ArrayList<>();
    while (numbers.size() < leaves.size()) {
      numbers.add(numbers.size());
    }
    while (true) {
      Router router = new Router(source, indexes, readsData, context);
      Node root = router.plan(normal, numbers);
      RowSet candidates = router.fetch(root, root.narrows());
      if (!router.damaged) {
        List<Routing.Step> steps = new ArrayList<>();
        for (Expression leaf : leaves) {
          Lookup lookup = router.used.getOrDefault(steps.size(), Lookup.SCAN);
          steps.add(new Routing.Step(leaf, lookup.route(), lookup.chunks()));
        }
        return new Routing(
            steps, candidates, router.exact && candidates != null, List.copyOf(router.notes));
      }
    }
  }

  private Node plan(Expression condition, List<Integer> leaves) {
    Optional<Field> column =
        LookupChooser.columnOf(condition)
            .map(schema::field)
            .filter(field -> !field.type().isNested());
    if (column.isPresent() || !Terms.isJunction(condition)) {
      return new Node(
          column.map(field -> chooser.choose(condition, field)).orElse(Lookup.SCAN),
          leaves,
          true,
          List.of());
    }
    boolean isAnd = condition instanceof And;
    Map<Object, Group> groups = new LinkedHashMap<>();
    int next = 0;
    for (Expression operand : condition.operands()) {
      Object key =
          LookupChooser.columnOf(operand)
              .filter(name -> !schema.field(name).type().isNested())
              .<Object>map(name -> name)
              .orElse(next);
      Group group =
          groups.computeIfAbsent(key, unused -> new Group(new ArrayList<>(), new ArrayList<>()));
      int count = Terms.leaves(operand).size();
      group.tests.add(operand);
      group.leaves.addAll(leaves.subList(next, next + count));
      next += count;
    }
    List<Node> children =
        groups.values().stream()
            .map(group -> plan(isAnd ? And.of(group.tests) : Or.of(group.tests), group.leaves))
            .toList();
    return new Node(Lookup.SCAN, leaves, isAnd, children);
  }

  /**
   * The candidates of a node, or null for all. Beside an alternative that is scanned, none help.
   */
  private @Nullable RowSet fetch(Node node, boolean helps) {
    if (node.children.isEmpty()) {
      return fetchLeaves(node, helps);
    }
    List<RowSet> found = new ArrayList<>();
    for (Node child : node.children) {
      RowSet own = fetch(child, helps && child.narrows());
      if (own != null) {
        found.add(own);
      }
    }
    if (found.isEmpty()) {
      return null;
    }
    return node.isAnd ? RowSet.intersection(found) : RowSet.union(found);
  }

  private @Nullable RowSet fetchLeaves(Node node, boolean helps) {
    Lookup lookup = helps || node.lookup.part() == null ? node.lookup : Lookup.SCAN;
    node.leaves.forEach(leaf -> used.put(leaf, lookup));
    Supplier<RowSet> fetch = helps ? lookup.fetch() : null;
    exact &= fetch != null && lookup.route() != Route.CHUNK_MINMAX;
    try {
      return fetch == null ? null : fetch.get();
    } catch (FletchException e) {
      indexes.discard(Objects.requireNonNull(lookup.part()), e);
      damaged = true;
      return null;
    }
  }
}
