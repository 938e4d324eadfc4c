package dev.fletch.operator.window;

import dev.fletch.error.ArgumentException;
import java.time.Duration;
import java.time.Period;

/**
 * One end of a frame.
 *
 * @param offset how far from the current row: a number, a {@link Duration} or a {@link Period}
 */
public record Bound(Kind kind, Object offset) {
  public static final Bound UNBOUNDED_PRECEDING = new Bound(Kind.UNBOUNDED_PRECEDING, 0);
  public static final Bound CURRENT_ROW = new Bound(Kind.CURRENT_ROW, 0);
  public static final Bound UNBOUNDED_FOLLOWING = new Bound(Kind.UNBOUNDED_FOLLOWING, 0);

  /** On which side of the current row the end lies. */
  public enum Kind {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  public Bound {
    boolean valid =
        (offset instanceof Number number
                && number.doubleValue() >= 0
                && Double.isFinite(number.doubleValue()))
            || (offset instanceof Duration duration && !duration.isNegative())
            || (offset instanceof Period period && !period.isNegative());
    if (!valid) {
      throw new ArgumentException(
          "A frame's offset must be a number or interval that is not negative, not " + offset);
    }
  }

  public static Bound preceding(Object offset) {
    return new Bound(Kind.PRECEDING, offset);
  }

  public static Bound following(Object offset) {
    return new Bound(Kind.FOLLOWING, offset);
  }

  boolean hasOffset() {
    return kind == Kind.PRECEDING || kind == Kind.FOLLOWING;
  }

  @Override
  public String toString() {
    return (hasOffset() ? offset + " " : "") + kind.name().replace('_', ' ');
  }
}
