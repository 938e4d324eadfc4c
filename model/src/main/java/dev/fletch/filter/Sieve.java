package dev.fletch.filter;

import dev.fletch.column.Bits;
import dev.fletch.column.Rows;
import dev.fletch.expression.And;
import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.InList;
import dev.fletch.expression.Literal;
import dev.fletch.expression.Or;
import dev.fletch.expression.Relation;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds, from {@link Sketch sketches} alone, rows among which are all that pass a condition. */
public final class Sieve {
  /** Each range costs one pass over a sketch. */
  private static final int MOST_RANGES = 8;

  /** Keys of one column, or else all or any of some operands. */
  private record Node(int column, long low, long high, boolean all, List<Node> operands) {}

  private final Node root;

  private Sieve(Node root) {
    this.root = root;
  }

  /** Null if sketches can say nothing of a condition whose types fit the schema. */
  public static @Nullable Sieve of(List<Expression> conjuncts, Schema schema) {
    Node root = junction(true, conjuncts, schema);
    return root == null ? null : new Sieve(root);
  }

  /** The positions in the schema of the columns whose sketches it needs. */
  public Set<Integer> columns() {
    Set<Integer> columns = new TreeSet<>();
    addColumns(root, columns);
    return columns;
  }

  /** The candidates, given a sketch of the same rows for each of {@link #columns}. */
  public Rows candidates(IntFunction<Sketch> sketches) {
    return Rows.ofBits(find(root, sketches));
  }

  private static long[] find(Node node, IntFunction<Sketch> sketches) {
    if (node.operands.isEmpty()) {
      return sketches.apply(node.column).find(node.low, node.high);
    }
    long[] found = find(node.operands.get(0), sketches);
    for (int i = 1; i < node.operands.size(); i++) {
      long[] own = find(node.operands.get(i), sketches);
      found = node.all ? Bits.and(found, own) : Bits.or(found, own);
    }
    return found;
  }

  private static @Nullable Node bind(Expression test, Schema schema) {
    if (test instanceof And || test instanceof Or) {
      return junction(test instanceof And, test.operands(), schema);
    } else if (test instanceof InList in && in.values().size() <= MOST_RANGES) {
      List<Expression> equalities = new ArrayList<>();
      for (Literal value : in.values()) {
        equalities.add(new Comparison(Relation.EQUAL, in.operand(), value));
      }
      return junction(false, equalities, schema);
    } else if (test instanceof Comparison pair) {
      return pair.left() instanceof Literal
          ? range(pair.right(), pair.relation().mirrored(), pair.left(), schema)
          : range(pair.left(), pair.relation(), pair.right(), schema);
    }
    return null;
  }

  private static @Nullable Node junction(boolean all, List<Expression> tests, Schema schema) {
    List<Node> operands = new ArrayList<>();
    int ranges = 0;
    for (Expression test : tests) {
      Node operand = bind(test, schema);
      if (operand != null && ranges + ranges(operand) <= MOST_RANGES) {
        operands.add(operand);
        ranges += ranges(operand);
      } else if (!all) {
        return null;
      }
    }
    if (operands.size() < 2) {
      return operands.isEmpty() ? null : operands.get(0);
    }
    return new Node(-1, 0, 0, all, operands);
  }

  private static @Nullable Node range(
      Expression left, Relation relation, Expression right, Schema schema) {
    if (!(left instanceof FieldRef field && right instanceof Literal literal)
        || literal.value() == null
        || relation == Relation.NOT_EQUAL
        || relation == Relation.DISTINCT
        || !Sketch.suits(schema.field(field.name()).type())) {
      return null;
    }
    int column = schema.indexOf(field.name());
    KeyRange keys = KeyRange.of(schema.field(column).type(), relation, literal.value());
    return keys.isEmpty()
        ? new Node(column, 1, 0, true, List.of())
        : new Node(column, keys.low().longValue(), keys.high().longValue(), true, List.of());
  }

  private static int ranges(Node node) {
    int count = node.operands.isEmpty() ? 1 : 0;
    for (Node operand : node.operands) {
      count += ranges(operand);
    }
    return count;
  }

  private static void addColumns(Node node, Set<Integer> columns) {
    if (node.operands.isEmpty()) {
      columns.add(node.column);
    }
    for (Node operand : node.operands) {
      addColumns(operand, columns);
    }
  }
}
