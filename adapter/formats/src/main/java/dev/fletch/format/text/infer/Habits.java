package dev.fletch.format.text.infer;

import dev.fletch.format.text.cell.Conventions;
import dev.fletch.format.text.cell.DayOrder;
import dev.fletch.format.text.cell.DecimalMark;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * How a file writes numbers and dates, for the columns that do not settle it themselves.
 *
 * @param decimalMark the one mark that the options give, or that its other columns show
 * @param dayOrder likewise
 * @param separator what separates its cells, which hints at its country; or 0
 */
public record Habits(DecimalMark decimalMark, DayOrder dayOrder, char separator) {
  /** The habits that the options give or that all columns with a say agree on. */
  public static Habits of(Collection<Evidence> columns, Conventions given, char separator) {
    Set<DecimalMark> marks = new HashSet<>();
    Set<DayOrder> orders = new HashSet<>();
    for (Evidence column : columns) {
      ScalarEvidence seen = column.scalars;
      if (seen.numbers == seen.values) {
        marks.add(provenMark(seen));
      } else if (seen.times.count == seen.values) {
        orders.add(seen.times.order());
      }
    }
    return new Habits(
        agreed(given.decimalMark(), marks, DecimalMark.UNKNOWN),
        agreed(given.dayOrder(), orders, DayOrder.UNKNOWN),
        separator);
  }

  /** Points between groups prove nothing without a fraction: 192.168.100.200 has them too. */
  static DecimalMark provenMark(ScalarEvidence seen) {
    boolean point = seen.allows(DecimalMark.POINT);
    if (point == seen.allows(DecimalMark.COMMA)) {
      return DecimalMark.UNKNOWN;
    }
    if (point) {
      return DecimalMark.POINT;
    }
    return seen.withComma.hasFraction() ? DecimalMark.COMMA : DecimalMark.UNKNOWN;
  }

  private static <T> T agreed(T given, Set<T> shown, T unknown) {
    shown.remove(unknown);
    return given.equals(unknown) && shown.size() == 1 ? shown.iterator().next() : given;
  }
}
