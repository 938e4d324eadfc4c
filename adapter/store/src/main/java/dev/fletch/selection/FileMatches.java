package dev.fletch.selection;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.compute.Condition;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.evaluate.Evaluator;
import dev.fletch.execution.OrderedReader;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.SplitStream;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Expressions;
import dev.fletch.operator.Operator;
import dev.fletch.operator.ScanOperator;
import dev.fletch.operator.ScanPlan;
import dev.fletch.source.ScanRequest;
import dev.fletch.source.Source;
import dev.fletch.store.index.BitmapPositions;
import dev.fletch.store.index.IndexedSource;
import dev.fletch.store.index.route.Routing;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** The rows of one file that match, and how they were found. */
record FileMatches(TableFiles.FileView file, Routing routing, RoaringBitmap rows) {
  static FileMatches find(TableFiles.FileView file, Expression predicate, QueryContext context) {
    IndexedSource source = (IndexedSource) file.view().source();
    Expression condition = file.view().inSourceTerms(predicate);
    Routing routing = source.route(condition, false, context);
    RoaringBitmap rows = new RoaringBitmap();
    if (source.knowsPositions()) {
      ScanRequest request =
          ScanRequest.of(List.of(ScanRequest.POSITION.name()))
              .withConjuncts(Expressions.conjuncts(condition));
      SplitStream splits = source.scan(request, routing, file.file().version(), context);
      forEach(new OrderedReader(splits, context), batch -> add(batch, rows));
    } else {
      Operator scan = new ScanOperator(ScanPlan.of(source, Expressions.columns(condition)));
      Condition test = Evaluator.condition(condition, scan.schema());
      AtomicInteger before = new AtomicInteger();
      forEach(
          scan.read(context),
          batch -> {
            Rows passed = test.select(batch);
            int first = before.getAndAdd(batch.rowCount());
            IntStream.range(0, passed.size())
                .forEach(i -> rows.add(Math.addExact(first, passed.get(i))));
          });
    }
    FileMatches matches = new FileMatches(file, routing, rows);
    matches.checkUnchanged();
    return matches;
  }

  /** The rows in the whole file. */
  long fileRows(QueryContext context) {
    Source source = file.view().source();
    AtomicLong count = new AtomicLong();
    if (source.statistics().exact()) {
      count.set(source.statistics().rowCount());
    } else {
      forEach(
          file.view().serve(ScanRequest.of(List.of())).read(context),
          batch -> count.addAndGet(batch.rowCount()));
    }
    checkUnchanged();
    return count.get();
  }

  /** Adds the matching rows to a list, whose owner closes them. */
  void read(List<String> columns, List<Batch> into, QueryContext context) {
    checkUnchanged();
    BitmapPositions positions = new BitmapPositions(rows);
    ScanRequest request = ScanRequest.of(columns);
    if (rows.isEmpty()) {
      return;
    } else if (file.view().source().knowsPositions()) {
      forEach(
          file.view().serve(request.withPositions(positions)).read(context),
          batch -> into.add(batch.retain()));
    } else {
      AtomicLong before = new AtomicLong();
      forEach(
          file.view().serve(request).read(context),
          batch ->
              into.add(
                  batch.select(
                      positions.within(before.getAndAdd(batch.rowCount()), batch.rowCount()))));
    }
    checkUnchanged();
  }

  private void checkUnchanged() {
    if (!file.file().bytes().version().equals(file.file().version())) {
      throw new FletchException(
          ErrorCode.FILE_CHANGED,
          file.file().name() + " has changed since its rows were selected; select them again");
    }
  }

  private static void add(Batch positions, RoaringBitmap rows) {
    FixedColumn column = (FixedColumn) positions.column(0);
    if (column.getLong(column.length() - 1) > Integer.MAX_VALUE) {
      throw new FletchException(
          ErrorCode.LIMIT_EXCEEDED,
          "A selection covers files of up to " + Integer.MAX_VALUE + " rows");
    }
    for (int row = 0; row < column.length(); row++) {
      rows.add((int) column.getLong(row));
    }
  }

  private static void forEach(BatchReader reader, Consumer<Batch> action) {
    try (reader) {
      reader.forEach(action);
    }
  }
}
