package dev.fletch.filter;

import dev.fletch.column.Bits;
import dev.fletch.column.BoundedTest;
import dev.fletch.column.Rows;
import dev.fletch.expression.And;
import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.InList;
import dev.fletch.expression.IsNull;
import dev.fletch.expression.KeyFilter;
import dev.fletch.expression.Literal;
import dev.fletch.expression.Or;
import dev.fletch.expression.Relation;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds, from {@link Sketch sketches} alone, rows among which are all that pass a condition. */
public final class Sieve {
  /** Each costs one pass over a sketch. */
  private static final int MOST_SEARCHES = 8;

  private sealed interface Node {
    /** A bitmap of the candidates, which the caller may change. */
    long[] find(IntFunction<Sketch> sketches);

    List<Search> searches();
  }

  private record Search(int column, Function<Sketch, long[]> search) implements Node {
    @Override
    public long[] find(IntFunction<Sketch> sketches) {
      return search.apply(sketches.apply(column));
    }

    @Override
    public List<Search> searches() {
      return List.of(this);
    }
  }

  private record Several(boolean all, List<Node> operands, List<Search> searches) implements Node {
    @Override
    public long[] find(IntFunction<Sketch> sketches) {
      long[] found = operands.get(0).find(sketches);
      for (int i = 1; i < operands.size(); i++) {
        long[] own = operands.get(i).find(sketches);
        found = all ? Bits.and(found, own) : Bits.or(found, own);
      }
      return found;
    }
  }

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
    for (Search search : root.searches()) {
      columns.add(search.column);
    }
    return columns;
  }

  /** The candidates, given a sketch of the same rows for each of {@link #columns}. */
  public Rows candidates(IntFunction<Sketch> sketches) {
    return Rows.ofBits(root.find(sketches));
  }

  private static @Nullable Node bind(Expression test, Schema schema) {
    if (test instanceof And || test instanceof Or) {
      return junction(test instanceof And, test.operands(), schema);
    } else if (test instanceof InList in && in.values().size() <= MOST_SEARCHES) {
      List<Expression> equalities = new ArrayList<>();
      for (Literal value : in.values()) {
        equalities.add(new Comparison(Relation.EQUAL, in.operand(), value));
      }
      return junction(false, equalities, schema);
    } else if (test instanceof Comparison pair) {
      return pair.left() instanceof Literal
          ? range(pair.right(), pair.relation().mirrored(), pair.left(), schema)
          : range(pair.left(), pair.relation(), pair.right(), schema);
    } else if (test instanceof IsNull nulls) {
      return leaf(nulls.operand(), schema, Sketch::findNulls);
    } else if (test instanceof KeyFilter keys
        && keys.test() instanceof BoundedTest bounded
        && keys.type().equals(typeOf(keys.operand(), schema))) {
      return leaf(
          keys.operand(), schema, sketch -> sketch.find(bounded.least(), bounded.greatest()));
    }
    return null;
  }

  private static @Nullable Node junction(boolean all, List<Expression> tests, Schema schema) {
    List<Node> operands = new ArrayList<>();
    List<Search> searches = new ArrayList<>();
    for (Expression test : tests) {
      Node operand = bind(test, schema);
      if (operand != null && searches.size() + operand.searches().size() <= MOST_SEARCHES) {
        operands.add(operand);
        searches.addAll(operand.searches());
      } else if (!all) {
        return null;
      }
    }
    if (operands.size() < 2) {
      return operands.isEmpty() ? null : operands.get(0);
    }
    return new Several(all, operands, searches);
  }

  private static @Nullable Node range(
      Expression left, Relation relation, Expression right, Schema schema) {
    DataType type = typeOf(left, schema);
    if (type == null
        || !(right instanceof Literal literal)
        || literal.value() == null
        || relation == Relation.NOT_EQUAL
        || relation == Relation.DISTINCT) {
      return null;
    }
    KeyRange keys = KeyRange.of(type, relation, literal.value());
    long low = keys.isEmpty() ? 1 : keys.low().longValue();
    long high = keys.isEmpty() ? 0 : keys.high().longValue();
    return leaf(left, schema, sketch -> sketch.find(low, high));
  }

  private static @Nullable Node leaf(
      Expression operand, Schema schema, Function<Sketch, long[]> search) {
    return typeOf(operand, schema) == null
        ? null
        : new Search(schema.indexOf(((FieldRef) operand).name()), search);
  }

  /** The type of a plain column that can have a sketch; else null. */
  private static @Nullable DataType typeOf(Expression operand, Schema schema) {
    DataType type = operand instanceof FieldRef field ? schema.field(field.name()).type() : null;
    return type != null && Sketch.suits(type) ? type : null;
  }
}
