package dev.fletch.operator.aggregate;

import dev.fletch.column.BinaryColumn;
import dev.fletch.column.BytesBuilder;
import dev.fletch.column.BytesColumn;
import dev.fletch.column.Column;
import dev.fletch.column.Columns;
import dev.fletch.column.FixedBuilder;
import dev.fletch.column.ListColumn;
import dev.fletch.memory.Memory;
import dev.fletch.memory.RawMemory;
import dev.fletch.operator.key.Cells;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import dev.fletch.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns each group's ordered values into one result, which is null for a group without any. */
final class Summaries {
  private Summaries() {}

  static Column arrays(ListColumn lists, Memory memory) {
    return lists.take(pick(lists, row -> row), lists.length(), memory);
  }

  /** Each value but the first comes after its own separator, as in PostgreSQL. */
  static Column joined(
      ListColumn lists, @Nullable Column separators, DataType type, Memory memory) {
    try (BytesBuilder results = new BytesBuilder(type, lists.length(), memory);
        Column commas = Columns.of(DataType.TEXT, List.of(","), memory)) {
      for (int row = 0; row < lists.length(); row++) {
        int start = lists.start(row);
        if (start == lists.end(row)) {
          results.appendNull();
          continue;
        }
        long size = size(lists.elements(), start);
        for (int i = start + 1; i < lists.end(row); i++) {
          size += size(lists.elements(), i) + (separators == null ? 1 : size(separators, i));
        }
        long to = copy(lists.elements(), start, results.reserve(BytesColumn.checkSize(size)));
        for (int i = start + 1; i < lists.end(row); i++) {
          to = separators == null ? copy(commas, 0, to) : copy(separators, i, to);
          to = copy(lists.elements(), i, to);
        }
        results.commit((int) size);
      }
      return results.build();
    }
  }

  static Column modes(ListColumn lists, Memory memory) {
    int[] picks =
        pick(lists, row -> longestRun(lists.elements(), lists.start(row), lists.end(row)));
    return lists.elements().take(picks, picks.length, memory);
  }

  /** The first value that at least this share of the values does not exceed. */
  static Column discrete(ListColumn lists, double fraction, Memory memory) {
    BigDecimal share = BigDecimal.valueOf(fraction);
    int[] picks =
        pick(
            lists,
            row -> {
              BigDecimal rank =
                  share.multiply(BigDecimal.valueOf(lists.end(row) - lists.start(row)));
              return lists.start(row)
                  + Math.max(rank.setScale(0, RoundingMode.CEILING).intValue() - 1, 0);
            });
    return lists.elements().take(picks, picks.length, memory);
  }

  /** Interpolates between the two values around the percentile. */
  static Column continuous(ListColumn lists, double fraction, DataType wanted, Memory memory) {
    Column values = lists.elements();
    DataType type = wanted.isFloating() || values.type().isFloating() ? DataType.DOUBLE : wanted;
    BigDecimal share = BigDecimal.valueOf(fraction);
    try (FixedBuilder results = new FixedBuilder(type, lists.length(), memory)) {
      for (int row = 0; row < lists.length(); row++) {
        int count = lists.end(row) - lists.start(row);
        if (count == 0) {
          results.appendNull();
          continue;
        }
        BigDecimal place = share.multiply(BigDecimal.valueOf(count - 1));
        BigDecimal weight = place.subtract(BigDecimal.valueOf(place.intValue()));
        int below = lists.start(row) + place.intValue();
        Object low = Objects.requireNonNull(values.get(below));
        Object high = Objects.requireNonNull(values.get(below + weight.signum()));
        results.append(between(low, high, weight, type));
      }
      return results.build();
    }
  }

  private static Object between(Object low, Object high, BigDecimal weight, DataType type) {
    if (low instanceof Double || low instanceof Float) {
      double first = ((Number) low).doubleValue();
      double second = ((Number) high).doubleValue();
      double part = weight.doubleValue();
      double gap = second - first;
      return Double.isFinite(gap)
          ? first + gap * part
          : first == second ? first : first * (1 - part) + second * part;
    } else if (type.isFloating() && low instanceof Number first && high instanceof Number second) {
      return between(Values.toDecimal(first), Values.toDecimal(second), weight).doubleValue();
    }
    BigDecimal units =
        between(Values.inUnits(type, low), Values.inUnits(type, high), weight)
            .setScale(0, RoundingMode.HALF_UP);
    return type.kind() == TypeKind.DECIMAL
        ? units.movePointLeft(type.scale())
        : Values.fromLong(type, units.longValueExact());
  }

  private static BigDecimal between(BigDecimal low, BigDecimal high, BigDecimal weight) {
    return low.add(high.subtract(low).multiply(weight));
  }

  private static int longestRun(Column values, int from, int to) {
    int best = from;
    int bestLength = 0;
    for (int start = from, end; start < to; start = end) {
      end = start + 1;
      while (end < to && Cells.compare(values, start, values, end) == 0) {
        end++;
      }
      if (end - start > bestLength) {
        best = start;
        bestLength = end - start;
      }
    }
    return best;
  }

  private static int[] pick(ListColumn lists, IntUnaryOperator choice) {
    int[] picks = new int[lists.length()];
    for (int row = 0; row < picks.length; row++) {
      picks[row] = lists.start(row) == lists.end(row) ? -1 : choice.applyAsInt(row);
    }
    return picks;
  }

  private static int size(Column text, int row) {
    return text.isNull(row) ? 0 : ((BinaryColumn) text).size(row);
  }

  private static long copy(Column text, int row, long to) {
    int size = size(text, row);
    if (size > 0) {
      RawMemory.append(((BinaryColumn) text).address(row), to, size);
    }
    return to + size;
  }
}
