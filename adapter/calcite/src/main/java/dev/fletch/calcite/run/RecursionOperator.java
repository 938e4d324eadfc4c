package dev.fletch.calcite.run;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.SplitStream;
import dev.fletch.expression.Expression;
import dev.fletch.operator.Operator;
import dev.fletch.scan.MemorySource;
import dev.fletch.source.Source;
import dev.fletch.type.Schema;
import dev.fletch.type.ValueOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a first set of rows, then runs a step on the latest rows until it finds none. Rounds run as
 * they are read, so a LIMIT ends an endless recursion.
 */
public final class RecursionOperator implements Operator {
  private final String name;
  private final Schema schema;
  private final boolean all;
  private final Operator seed;
  private final Function<Source, Operator> step;
  private final Operator sample;
  private final LongAdder rounds = new LongAdder();

  /** Unless {@code all} is set, a row that came before is dropped. */
  public RecursionOperator(
      String name, Schema schema, boolean all, Operator seed, Function<Source, Operator> step) {
    this.name = name;
    this.schema = schema;
    this.all = all;
    this.seed = seed;
    this.step = step;
    this.sample = step.apply(new MemorySource(name, schema, List.of()));
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public SplitStream open(QueryContext context, List<Expression> hints) {
    return SplitStream.of(List.of(() -> new Reader(context)));
  }

  @Override
  public String describe() {
    return "Recursion(" + name + ", " + (all ? "UNION ALL" : "UNION") + ")";
  }

  @Override
  public List<String> measurements() {
    return List.of("rounds: " + rounds);
  }

  @Override
  public List<Operator> inputs() {
    return List.of(seed, sample);
  }

  private final class Reader implements BatchReader {
    private final QueryContext context;
    private final Set<List<@Nullable Object>> seen = new TreeSet<>(ValueOrder::compare);
    private final List<Batch> latest = new ArrayList<>();
    private Source working = new MemorySource(name, schema, List.of());
    private BatchReader round;

    Reader(QueryContext context) {
      this.context = context;
      this.round = seed.read(context);
    }

    @Override
    public @Nullable Batch next() {
      while (true) {
        try (Batch batch = round.next()) {
          if (batch != null) {
            return keep(batch);
          } else if (latest.isEmpty()) {
            return null;
          }
        }
        round.close();
        working.close();
        working = new MemorySource(name, schema, latest);
        latest.forEach(Batch::close);
        latest.clear();
        rounds.increment();
        round = step.apply(working).read(context);
      }
    }

    @Override
    public void close() {
      round.close();
      working.close();
      latest.forEach(Batch::close);
    }

    private Batch keep(Batch batch) {
      Batch kept = batch.project(schema, IntStream.range(0, schema.size()).toArray());
      if (!all) {
        List<List<@Nullable Object>> rows = batch.toRows();
        int[] fresh =
            IntStream.range(0, rows.size()).filter(row -> seen.add(rows.get(row))).toArray();
        HeapRows.require(seen.size(), "WITH RECURSIVE with UNION, unlike UNION ALL,");
        try (Batch repeating = kept) {
          kept = repeating.take(fresh, fresh.length);
        }
      }
      if (kept.rowCount() > 0) {
        latest.add(kept.retain());
      }
      return kept;
    }
  }
}
