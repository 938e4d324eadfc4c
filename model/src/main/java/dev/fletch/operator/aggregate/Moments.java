package dev.fletch.operator.aggregate;

import dev.fletch.column.Column;
import dev.fletch.column.FixedBuilder;
import dev.fletch.column.FixedColumn;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.memory.RawMemory;
import dev.fletch.operator.key.Words;
import dev.fletch.type.DataType;
import java.util.List;

/**
 * Variance, covariance and regression. It keeps means and sums of deviations from them (Welford's
 * method), which stay accurate where sums of squares would cancel.
 */
final class Moments extends Reducer {
  private static final int MEAN_X = Long.BYTES;
  private static final int MEAN_Y = 2 * Long.BYTES;
  private static final int XX = 3 * Long.BYTES;
  private static final int YY = 4 * Long.BYTES;
  private static final int XY = 5 * Long.BYTES;

  Moments(AggregateCall call, QueryContext context) {
    super(call, 6, context);
  }

  @Override
  void accumulate(List<Column> columns, int[] groups, int count, int split) {
    FixedColumn ys = (FixedColumn) columns.get(0);
    FixedColumn xs = (FixedColumn) columns.get(call.arguments().size() - 1);
    double unitY = Math.pow(10, ys.type().scale());
    double unitX = Math.pow(10, xs.type().scale());
    for (int row = 0; row < count; row++) {
      if (groups[row] != NO_GROUP) {
        double x = units(xs, row) / unitX;
        double y = units(ys, row) / unitY;
        // An infinite value makes these NaN, even in a group of one row.
        absorb(state(groups[row]), 1, x, y, x * 0, y * 0, x * 0 * y);
      }
    }
  }

  @Override
  void combineStates(long target, long source) {
    long rows = RawMemory.getLong(source);
    if (rows > 0) {
      absorb(
          target,
          rows,
          RawMemory.getDouble(source + MEAN_X),
          RawMemory.getDouble(source + MEAN_Y),
          RawMemory.getDouble(source + XX),
          RawMemory.getDouble(source + YY),
          RawMemory.getDouble(source + XY));
    }
  }

  @Override
  Column compute(int from, int count) {
    try (FixedBuilder results = new FixedBuilder(DataType.DOUBLE, count, memory)) {
      for (int group = from; group < from + count; group++) {
        if (isDefined(state(group))) {
          results.appendDouble(result(state(group)));
        } else {
          results.appendNull();
        }
      }
      return results.build();
    }
  }

  private boolean isDefined(long state) {
    long rows = RawMemory.getLong(state);
    return switch (call.function()) {
      case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> rows > 1;
      case REGR_SLOPE, REGR_INTERCEPT -> RawMemory.getDouble(state + XX) != 0;
      case CORR -> RawMemory.getDouble(state + XX) != 0 && RawMemory.getDouble(state + YY) != 0;
      default -> rows > 0;
    };
  }

  private double result(long state) {
    long rows = RawMemory.getLong(state);
    double xx = RawMemory.getDouble(state + XX);
    double yy = RawMemory.getDouble(state + YY);
    double xy = RawMemory.getDouble(state + XY);
    if (Double.isInfinite(xx) || Double.isInfinite(yy)) {
      throw new FletchException(
          ErrorCode.OUT_OF_RANGE, "Numeric overflow: " + call.function() + " does not fit DOUBLE");
    }
    return switch (call.function()) {
      case VAR_POP, COVAR_POP -> xy / rows;
      case VAR_SAMP, COVAR_SAMP -> xy / (rows - 1);
      case STDDEV_POP -> Math.sqrt(xx / rows);
      case STDDEV_SAMP -> Math.sqrt(xx / (rows - 1));
      case CORR -> correlation(xx, yy, xy);
      case REGR_SXX -> xx;
      case REGR_SYY -> yy;
      case REGR_SLOPE -> xy / xx;
      default ->
          RawMemory.getDouble(state + MEAN_Y) - xy / xx * RawMemory.getDouble(state + MEAN_X);
    };
  }

  /** One root is more exact than two, where the product neither overflows nor vanishes. */
  private static double correlation(double xx, double yy, double xy) {
    double product = xx * yy;
    boolean usable = product >= Double.MIN_NORMAL && product <= Double.MAX_VALUE;
    double ratio = xy / (usable ? Math.sqrt(product) : Math.sqrt(xx) * Math.sqrt(yy));
    return Math.max(-1, Math.min(1, ratio));
  }

  private static void absorb(
      long state, long rows, double meanX, double meanY, double xx, double yy, double xy) {
    long before = RawMemory.getLong(state);
    double share = (double) rows / (before + rows);
    double weight = before * share;
    double deltaX = meanX - RawMemory.getDouble(state + MEAN_X);
    double deltaY = meanY - RawMemory.getDouble(state + MEAN_Y);
    increase(state, rows);
    addTo(state + MEAN_X, deltaX * share);
    addTo(state + MEAN_Y, deltaY * share);
    addTo(state + XX, xx + weight * deltaX * deltaX);
    addTo(state + YY, yy + weight * deltaY * deltaY);
    addTo(state + XY, xy + weight * deltaX * deltaY);
  }

  private static void addTo(long address, double amount) {
    RawMemory.putDouble(address, RawMemory.getDouble(address) + amount);
  }

  private static double units(FixedColumn column, int row) {
    return switch (column.layout()) {
      case FLOAT32 -> column.getFloat(row);
      case FLOAT64 -> column.getDouble(row);
      case INT128 -> Words.get(column, 0, row) * 0x1p64 + (double) column.getLow(row);
      default -> (double) column.getWidened(row);
    };
  }
}
