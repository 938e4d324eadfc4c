package dev.fletch.cast;

import dev.fletch.type.DataType;
import dev.fletch.type.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads intervals in words ({@code 2 days 3 hours}), as the SQL standard does, or as ISO 8601. */
final class IntervalText {
  private static final Pattern AMOUNT =
      Pattern.compile("\\s*+([+-]?\\d++(?:\\.\\d++)?)\\s*+([a-z]++),?");
  private static final Pattern YEARS_AND_MONTHS = Pattern.compile("([+-]?)(\\d{1,9})-(\\d\\d?)");
  private static final Pattern CLOCK =
      Pattern.compile("\\s*+([+-]?)(?:(\\d++) ++)?(\\d++):(\\d\\d?)(?::(\\d\\d?(?:\\.\\d++)?))?");
  private static final Pattern ISO_MONTHS =
      Pattern.compile("p(?=.)(?:(-?\\d{1,9})y)?(?:(-?\\d{1,9})m)?");

  private IntervalText() {}

  /** The months in an interval of only years and months, or null. */
  static @Nullable BigDecimal months(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    Matcher standard = YEARS_AND_MONTHS.matcher(lower);
    if (standard.matches()) {
      return signed(
          standard.group(1), scaled(standard.group(2), 12).add(scaled(standard.group(3), 1)));
    }
    Matcher iso = ISO_MONTHS.matcher(lower);
    if (iso.matches()) {
      return scaled(iso.group(1), 12).add(scaled(iso.group(2), 1));
    }
    BigDecimal total = sum(lower, true);
    return total != null && total.stripTrailingZeros().scale() <= 0 ? total : null;
  }

  /** The seconds in an interval without years or months, or null. */
  static @Nullable BigDecimal seconds(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (!lower.startsWith("p") && !lower.startsWith("-p")) {
      return sum(lower, false);
    }
    try {
      return Values.inUnits(DataType.DURATION_NANOS, Duration.parse(lower)).movePointLeft(9);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static @Nullable BigDecimal sum(String whole, boolean inMonths) {
    boolean ago = whole.endsWith(" ago");
    String text = ago ? whole.substring(0, whole.length() - 4).strip() : whole;
    BigDecimal total = BigDecimal.ZERO;
    Matcher amount = AMOUNT.matcher(text);
    int done = 0;
    while (amount.region(done, text.length()).lookingAt()) {
      BigDecimal unit = inMonths ? monthsIn(amount.group(2)) : secondsIn(amount.group(2));
      if (unit == null) {
        return null;
      }
      total = total.add(new BigDecimal(amount.group(1)).multiply(unit));
      done = amount.end();
    }
    Matcher clock = CLOCK.matcher(text).region(done, text.length());
    if (!inMonths && clock.matches()) {
      BigDecimal size =
          scaled(clock.group(2), 86_400)
              .add(scaled(clock.group(3), 3600))
              .add(scaled(clock.group(4), 60))
              .add(scaled(clock.group(5), 1));
      total = total.add(signed(clock.group(1), size));
    } else if (done == 0 || done < text.length()) {
      return null;
    }
    return ago ? total.negate() : total;
  }

  private static @Nullable BigDecimal monthsIn(String unit) {
    return switch (unit) {
      case "mon", "mons", "month", "months" -> BigDecimal.ONE;
      case "quarter", "quarters" -> BigDecimal.valueOf(3);
      case "y", "yr", "yrs", "year", "years" -> BigDecimal.valueOf(12);
      case "decade", "decades" -> BigDecimal.valueOf(120);
      case "century", "centuries" -> BigDecimal.valueOf(1200);
      default -> null;
    };
  }

  private static @Nullable BigDecimal secondsIn(String unit) {
    return switch (unit) {
      case "ns", "nanosecond", "nanoseconds" -> BigDecimal.valueOf(1, 9);
      case "us", "microsecond", "microseconds" -> BigDecimal.valueOf(1, 6);
      case "ms", "millisecond", "milliseconds" -> BigDecimal.valueOf(1, 3);
      case "s", "sec", "secs", "second", "seconds" -> BigDecimal.ONE;
      case "m", "min", "mins", "minute", "minutes" -> BigDecimal.valueOf(60);
      case "h", "hr", "hrs", "hour", "hours" -> BigDecimal.valueOf(3600);
      case "d", "day", "days" -> BigDecimal.valueOf(86_400);
      case "w", "week", "weeks" -> BigDecimal.valueOf(7 * 86_400);
      default -> null;
    };
  }

  private static BigDecimal scaled(@Nullable String number, int factor) {
    return number == null
        ? BigDecimal.ZERO
        : new BigDecimal(number).multiply(BigDecimal.valueOf(factor));
  }

  private static BigDecimal signed(String sign, BigDecimal size) {
    return sign.equals("-") ? size.negate() : size;
  }
}
