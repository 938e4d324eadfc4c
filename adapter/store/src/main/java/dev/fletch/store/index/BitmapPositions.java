package dev.fletch.store.index;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.column.Column;
import dev.fletch.column.FixedBuilder;
import dev.fletch.column.Rows;
import dev.fletch.execution.QueryContext;
import dev.fletch.source.RowPositions;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** A bitmap, which is no longer changed, as the rows that a scan is held to. */
public record BitmapPositions(RoaringBitmap rows) implements RowPositions {
  @Override
  public long mostRows() {
    return rows.getLongCardinality();
  }

  @Override
  public boolean intersects(long first, long count) {
    return count > 0
        && first <= Integer.MAX_VALUE
        && rows.intersects(first, Math.min(first + count, 1L << 31));
  }

  @Override
  public Rows within(long first, int count) {
    int size = intersects(first, count) ? (int) rows.rangeCardinality(first, first + count) : 0;
    if (size == 0 || size == count) {
      return Rows.all(size);
    }
    if (first == 0 && size == mostRows()) {
      return Rows.of(rows.toArray(), size);
    }
    int[] positions = new int[size];
    PeekableIntIterator next = rows.getIntIterator();
    next.advanceIfNeeded((int) first);
    for (int i = 0; i < size; i++) {
      positions[i] = (int) (next.next() - first);
    }
    return Rows.of(positions, size);
  }

  /** The rows as batches of a schema that has no column but, perhaps, their positions. */
  BatchReader read(Schema schema, QueryContext context) {
    PeekableIntIterator next = rows.getIntIterator();
    AtomicInteger left = new AtomicInteger(rows.getCardinality());
    return () -> {
      int count = Math.min(left.get(), context.tuning().batchRows());
      left.addAndGet(-count);
      List<Column> columns = new ArrayList<>();
      if (count > 0 && schema.size() > 0) {
        FixedBuilder positions = new FixedBuilder(DataType.BIGINT, count, context.memory());
        IntStream.range(0, count).forEach(unused -> positions.appendLong(next.next()));
        columns.add(positions.build());
      }
      return count == 0 ? null : new Batch(schema, count, columns, context.memory());
    };
  }
}
