package dev.fletch.calcite.run;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.column.Column;
import dev.fletch.column.Columns;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.SplitStream;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Expressions;
import dev.fletch.expression.JavaCall;
import dev.fletch.expression.Literal;
import dev.fletch.operator.Operator;
import dev.fletch.operator.join.JoinKind;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The last resort for a correlated subquery: it runs once for each outer row, with that row's
 * values as literals. Recent results are reused where the values repeat.
 */
public final class CorrelatedLoop implements Operator {
  private static final int MOST_CACHED_ROWS = 100_000;

  private final Operator outer;
  private final List<Integer> keys;
  private final JoinKind kind;
  private final Function<List<? extends Expression>, Operator> subquery;
  private final Operator sample;
  private final Schema schema;
  private final LongAdder runs = new LongAdder();

  /**
   * Joins each outer row with the rows of its subquery.
   *
   * @param keys the outer columns that the subquery uses
   * @param kind INNER, LEFT or SINGLE
   * @param subquery builds the subquery for values of the keys
   */
  public CorrelatedLoop(
      Operator outer,
      List<Integer> keys,
      JoinKind kind,
      Function<List<? extends Expression>, Operator> subquery) {
    this.outer = outer;
    this.keys = List.copyOf(keys);
    this.kind = kind;
    this.subquery = subquery;
    this.sample = subquery.apply(keys.stream().map(this::placeholder).toList());
    List<Field> fields = new ArrayList<>(outer.schema().fields());
    sample.schema().fields().forEach(field -> fields.add(new Field(field.name(), field.type())));
    this.schema = new Schema(fields);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public SplitStream open(QueryContext context, List<Expression> hints) {
    List<Expression> onOuter =
        hints.stream()
            .filter(hint -> outer.schema().names().containsAll(Expressions.columns(hint)))
            .toList();
    return outer.open(context, onOuter).map(rows -> new Reader(rows, context));
  }

  @Override
  public String describe() {
    List<String> names = keys.stream().map(key -> outer.schema().field(key).name()).toList();
    return "CorrelatedLoop(" + kind + ", for each " + String.join(", ", names) + ")";
  }

  @Override
  public List<String> measurements() {
    return List.of("runs: " + runs);
  }

  @Override
  public List<Operator> inputs() {
    return List.of(outer, sample);
  }

  /** Stands for an outer value in the plan that EXPLAIN shows, which never runs. */
  private Expression placeholder(int key) {
    Field field = outer.schema().field(key);
    return new JavaCall("outer", List.of(Literal.of(field.name())), field.type(), values -> null);
  }

  private final class Reader implements BatchReader {
    private final BatchReader rows;
    private final QueryContext context;
    private final Map<List<Literal>, List<List<@Nullable Object>>> cache = new HashMap<>();
    private int cachedRows;
    private @Nullable Batch batch;
    private int row;

    Reader(BatchReader rows, QueryContext context) {
      this.rows = rows;
      this.context = context;
    }

    @Override
    public @Nullable Batch next() {
      if (batch == null || row == batch.rowCount()) {
        release();
        batch = rows.next();
        row = 0;
      }
      return batch == null ? null : join(batch);
    }

    @Override
    public void close() {
      release();
      rows.close();
    }

    private Batch join(Batch left) {
      List<Integer> repeats = new ArrayList<>();
      List<List<@Nullable Object>> matches = new ArrayList<>();
      for (; row < left.rowCount() && matches.size() < context.tuning().batchRows(); row++) {
        List<List<@Nullable Object>> found = matches(left);
        matches.addAll(found);
        repeats.addAll(Collections.nCopies(found.size(), row));
      }
      int[] positions = repeats.stream().mapToInt(Integer::intValue).toArray();
      List<Column> columns = new ArrayList<>();
      left.columns()
          .forEach(column -> columns.add(column.take(positions, positions.length, left.memory())));
      for (int i = 0; i < sample.schema().size(); i++) {
        List<@Nullable Object> values = new ArrayList<>();
        for (List<@Nullable Object> match : matches) {
          values.add(match.get(i));
        }
        columns.add(Columns.of(sample.schema().field(i).type(), values, left.memory()));
      }
      return new Batch(schema, positions.length, columns, left.memory());
    }

    private List<List<@Nullable Object>> matches(Batch left) {
      List<Literal> values = new ArrayList<>();
      keys.forEach(
          key -> values.add(new Literal(left.column(key).get(row), left.column(key).type())));
      List<List<@Nullable Object>> found = cache.get(values);
      if (found == null) {
        found = run(values);
        cachedRows += found.size() + 1;
        if (cachedRows > MOST_CACHED_ROWS) {
          cache.clear();
          cachedRows = 0;
        }
        cache.put(values, found);
      }
      return found;
    }

    private List<List<@Nullable Object>> run(List<Literal> values) {
      runs.increment();
      List<List<@Nullable Object>> found = new ArrayList<>();
      try (BatchReader reader = subquery.apply(values).read(context)) {
        for (Batch part = reader.next(); part != null; part = reader.next()) {
          found.addAll(part.toRows());
          part.close();
          requireFew(found.size());
        }
      }
      if (found.isEmpty() && kind != JoinKind.INNER) {
        found.add(Collections.nCopies(sample.schema().size(), null));
      }
      return found;
    }

    private void requireFew(int count) {
      if (kind == JoinKind.SINGLE && count > 1) {
        throw new FletchException(
            ErrorCode.TOO_MANY_ROWS,
            "A subquery that is used as a value gave more than one row; add LIMIT 1 or an aggregate");
      }
      HeapRows.require(count, "A correlated subquery that runs row by row");
    }

    private void release() {
      if (batch != null) {
        batch.close();
        batch = null;
      }
    }
  }
}
