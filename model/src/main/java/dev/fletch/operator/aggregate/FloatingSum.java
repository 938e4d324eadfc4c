package dev.fletch.operator.aggregate;

import dev.fletch.column.Column;
import dev.fletch.column.FixedBuilder;
import dev.fletch.column.FixedColumn;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import java.util.List;

/** Sums and averages floating numbers, as doubles. */
final class FloatingSum extends Reducer {
  private static final int SUM = Long.BYTES;

  /** The sum of each value times zero: it stays zero unless a value is infinite or NaN. */
  private static final int PROBE = 2 * Long.BYTES;

  private static final int STATE_BYTES = 3 * Long.BYTES;

  FloatingSum(AggregateCall call, QueryContext context) {
    super(call, STATE_BYTES / Long.BYTES, context);
  }

  @Override
  void accumulate(List<Column> columns, int[] groups, int count, int split) {
    FixedColumn column = (FixedColumn) columns.get(0);
    boolean single = column.layout() == Layout.FLOAT32;
    long origin = state(0);
    for (int row = 0; row < count; row++) {
      double value = single ? column.getFloat(row) : column.getDouble(row);
      addTo(origin + (long) groups[row] * STATE_BYTES, 1, value, value * 0);
    }
  }

  @Override
  boolean reduceAll(List<Column> columns, int count) {
    FixedColumn column = (FixedColumn) columns.get(0);
    boolean single = column.layout() == Layout.FLOAT32;
    double sum = 0;
    double probe = 0;
    for (int row = 0; row < count; row++) {
      double value = single ? column.getFloat(row) : column.getDouble(row);
      sum += value;
      probe += value * 0;
    }
    addTo(state(0), count, sum, probe);
    return true;
  }

  @Override
  void combineStates(long target, long source) {
    addTo(
        target,
        RawMemory.getLong(source),
        RawMemory.getDouble(source + SUM),
        RawMemory.getDouble(source + PROBE));
  }

  @Override
  Column compute(int from, int count) {
    try (FixedBuilder results = new FixedBuilder(DataType.DOUBLE, count, memory)) {
      for (int group = from; group < from + count; group++) {
        long rows = RawMemory.getLong(state(group));
        double sum = RawMemory.getDouble(state(group) + SUM);
        if (!Double.isFinite(sum) && RawMemory.getDouble(state(group) + PROBE) == 0) {
          throw new FletchException(
              ErrorCode.OUT_OF_RANGE, "Numeric overflow: a sum does not fit DOUBLE");
        } else if (rows == 0 && call.function() != AggregateFunction.SUM0) {
          results.appendNull();
        } else {
          results.appendDouble(call.function() == AggregateFunction.AVG ? sum / rows : sum);
        }
      }
      return results.build();
    }
  }

  private static void addTo(long state, long rows, double sum, double probe) {
    increase(state, rows);
    RawMemory.putDouble(state + SUM, RawMemory.getDouble(state + SUM) + sum);
    RawMemory.putDouble(state + PROBE, RawMemory.getDouble(state + PROBE) + probe);
  }
}
