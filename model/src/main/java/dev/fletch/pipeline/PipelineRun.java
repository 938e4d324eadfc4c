package dev.fletch.pipeline;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.error.TypeMismatchException;
import dev.fletch.execution.OrderedReader;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Resources;
import dev.fletch.execution.SplitStream;
import dev.fletch.processor.Processor;
import dev.fletch.source.Inspection;
import dev.fletch.source.Sink;
import dev.fletch.source.Source;
import dev.fletch.type.Schema;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A running pipeline. It starts at the first call, and its batches stay valid after it closes. */
public final class PipelineRun implements BatchReader {
  private final Source source;
  private final List<Processor> stages;
  private final QueryContext context;
  private @Nullable BatchReader reader;
  private @Nullable Batch first;
  private @Nullable Schema schema;
  private boolean closed;

  PipelineRun(Source source, List<Processor> stages, Resources resources) {
    this.source = source;
    this.stages = stages;
    this.context = new QueryContext(resources);
  }

  /** The schema of every batch: that of the first one, which this may have to read. */
  public Schema schema() {
    if (closed) {
      throw new IllegalStateException("The pipeline's run is closed");
    }
    if (schema == null) {
      try {
        schema = Inspection.during(context, this::start);
      } catch (RuntimeException | Error e) {
        context.markFailed();
        close();
        throw e;
      }
    }
    return schema;
  }

  /** What the source has had to say so far, such as a row of totals that it passed over. */
  public List<String> warnings() {
    return context.warnings();
  }

  @Override
  public @Nullable Batch next() {
    Schema fixed = schema();
    Batch batch = first == null ? Objects.requireNonNull(reader).next() : first;
    first = null;
    if (batch != null && !batch.schema().equals(fixed)) {
      batch.close();
      throw new TypeMismatchException(
          "A batch has the schema " + batch.schema() + ", but the first one had " + fixed);
    }
    return batch;
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (source;
        context) {
      if (first != null) {
        first.close();
      }
      if (reader != null) {
        reader.close();
      }
    }
  }

  long writeTo(Sink sink) {
    try {
      sink.open(schema(), context);
      long rows = 0;
      for (Batch next = next(); next != null; next = next()) {
        try (Batch batch = next) {
          rows += batch.rowCount();
          sink.write(batch);
        }
      }
      sink.finish();
      return rows;
    } catch (RuntimeException | Error e) {
      context.markFailed();
      throw e;
    }
  }

  private Schema start() {
    PipelinePlan plan = PipelinePlan.of(source, stages, context.tuning());
    // Handed over first, since the caller's processors may keep what they are given.
    UnaryOperator<Batch> process =
        batch -> batch.rowCount() == 0 ? batch.retain() : plan.process(batch.handOver());
    SplitStream splits = plan.scan().open(context, List.of());
    reader = new OrderedReader(splits.map(input -> input.map(process)), context);
    first = reader.next();
    if (first != null) {
      return first.schema();
    }
    try (Batch empty = plan.process(Batch.of(plan.scan().schema(), List.of()))) {
      return empty.schema();
    }
  }
}
