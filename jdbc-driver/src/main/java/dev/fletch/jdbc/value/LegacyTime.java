package dev.fletch.jdbc.value;

import dev.fletch.error.ErrorCode;
import dev.fletch.jdbc.error.SqlErrors;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between wall-clock values and the {@code java.sql} classes, which hold an instant that
 * shows the wall-clock value in some zone. They count by the Julian calendar before 1582 and by
 * {@link TimeZone}'s rules, so {@code java.time} arithmetic would shift old dates.
 */
public final class LegacyTime {
  private static final long MILLIS_PER_DAY = 86_400_000L;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final long FIRST_PLAIN_DAY = LocalDate.of(1583, 1, 1).toEpochDay();
  private static final long LAST_PLAIN_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  static final int MOST_YEARS = 290_000_000;

  private LegacyTime() {}

  /** The calendar's zone, or else the JVM's. */
  static TimeZone zoneOf(@Nullable Calendar calendar) {
    return calendar == null ? TimeZone.getDefault() : calendar.getTimeZone();
  }

  public static Date toDate(long epochDay, TimeZone zone) throws SQLException {
    return new Date(millis(epochDay, 0, zone));
  }

  static Time toTime(LocalTime time, TimeZone zone) throws SQLException {
    return new Time(millis(0, (int) (time.toNanoOfDay() / NANOS_PER_MILLI), zone));
  }

  /** A time that the zone skips moves on by the gap's length, as in {@link Timestamp#valueOf}. */
  static Timestamp toTimestamp(LocalDateTime moment, TimeZone zone) throws SQLException {
    int millisOfDay = moment.toLocalTime().toSecondOfDay() * 1000;
    Timestamp timestamp =
        new Timestamp(millis(moment.toLocalDate().toEpochDay(), millisOfDay, zone));
    timestamp.setNanos(moment.getNano());
    return timestamp;
  }

  /** What a clock in the zone shows at an instant. */
  @SuppressWarnings("JavaUtilDate")
  static LocalDateTime toLocal(java.util.Date value, TimeZone zone) throws SQLException {
    Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
    calendar.setTimeInMillis(value.getTime());
    int year = calendar.get(Calendar.YEAR);
    try {
      return LocalDateTime.of(
          calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
          calendar.get(Calendar.MONTH) + 1,
          calendar.get(Calendar.DAY_OF_MONTH),
          calendar.get(Calendar.HOUR_OF_DAY),
          calendar.get(Calendar.MINUTE),
          calendar.get(Calendar.SECOND),
          value instanceof Timestamp timestamp
              ? timestamp.getNanos()
              : calendar.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
    } catch (DateTimeException e) {
      throw SqlErrors.of(
          ErrorCode.INVALID_DATETIME, value + " is a day of the Julian calendar only");
    }
  }

  private static long millis(long epochDay, int millisOfDay, TimeZone zone) throws SQLException {
    if (epochDay >= FIRST_PLAIN_DAY && epochDay <= LAST_PLAIN_DAY) {
      long local = epochDay * MILLIS_PER_DAY + millisOfDay;
      int offset = zone.getOffset(local - MILLIS_PER_DAY);
      // Far from a change of offset, a subtraction does the work of a calendar.
      if (offset == zone.getOffset(local + MILLIS_PER_DAY)) {
        return local - offset;
      }
    }
    return throughCalendar(LocalDate.ofEpochDay(epochDay), millisOfDay, zone);
  }

  private static long throughCalendar(LocalDate date, int millisOfDay, TimeZone zone)
      throws SQLException {
    int year = date.getYear();
    if (Math.abs(year) > MOST_YEARS) {
      throw SqlErrors.of(
          ErrorCode.OUT_OF_RANGE,
          date + " does not fit the classes of java.sql; use getObject with a java.time class");
    }
    Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
    calendar.clear();
    calendar.set(Calendar.ERA, year > 0 ? GregorianCalendar.AD : GregorianCalendar.BC);
    calendar.set(year > 0 ? year : 1 - year, date.getMonthValue() - 1, date.getDayOfMonth());
    calendar.set(Calendar.MILLISECOND, millisOfDay);
    return calendar.getTimeInMillis();
  }
}
