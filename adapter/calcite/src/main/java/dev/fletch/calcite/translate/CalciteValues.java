package dev.fletch.calcite.translate;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Values;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Converts values to and from the forms that Calcite's generated code computes with. */
public final class CalciteValues {
  private static final int NANOS_PER_MILLISECOND = 1_000_000;

  private CalciteValues() {}

  /** Calcite's form of a value. It counts time in milliseconds, and drops what is finer. */
  public static @Nullable Object toCalcite(@Nullable Object value, RelDataType type) {
    if (value instanceof Integer number) {
      return switch (type.getSqlTypeName()) {
        case TINYINT -> (Object) number.byteValue();
        case SMALLINT -> (Object) number.shortValue();
        default -> value;
      };
    } else if (value instanceof byte[] bytes) {
      return new ByteString(bytes);
    } else if (value instanceof List<?> list) {
      RelDataType element = Objects.requireNonNull(type.getComponentType());
      return list.stream().<@Nullable Object>map(each -> toCalcite(each, element)).toList();
    } else if (value instanceof Map<?, ?> map) {
      return type.isStruct() ? structToCalcite(map, type) : mapToCalcite(map, type);
    }
    return timeToCalcite(value);
  }

  /** As {@link #toCalcite}, but refuses to lose anything; {@code user} names who needs it. */
  public static @Nullable Object toCalciteExactly(
      @Nullable Object value, RelDataType type, String user) {
    if (isFinerThanMilliseconds(value)) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED,
          user
              + " counts in milliseconds, and would cut "
              + value
              + " short; pass it date_trunc('millisecond', ...)");
    }
    return toCalcite(value, type);
  }

  /** Fletch's form of a value. */
  public static @Nullable Object fromCalcite(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case TEXT -> value.toString();
      case BINARY -> value instanceof ByteString bytes ? bytes.getBytes() : value;
      case LIST ->
          ((Collection<?>) value)
              .stream().<@Nullable Object>map(each -> fromCalcite(each, type.element())).toList();
      case STRUCT -> structFromCalcite(value, type);
      case MAP -> mapFromCalcite((Map<?, ?>) value, type.element().children());
      default -> value instanceof Number number ? numberFromCalcite(number, type) : value;
    };
  }

  private static Object numberFromCalcite(Number number, DataType type) {
    long whole = number.longValue();
    return switch (type.kind()) {
      case REAL -> (Object) number.floatValue();
      case DOUBLE -> (Object) number.doubleValue();
      case DECIMAL -> Values.toDecimal(number).setScale(type.scale(), RoundingMode.HALF_UP);
      case TIME -> LocalTime.ofNanoOfDay(whole * NANOS_PER_MILLISECOND);
      case TIMESTAMP -> LocalDateTime.ofInstant(Instant.ofEpochMilli(whole), ZoneOffset.UTC);
      case TIMESTAMP_TZ -> Instant.ofEpochMilli(whole);
      case DURATION -> Duration.ofMillis(whole);
      default -> Values.fromLong(type, whole);
    };
  }

  private static @Nullable Object timeToCalcite(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      return (int) date.toEpochDay();
    } else if (value instanceof LocalTime time) {
      return (int) (time.toNanoOfDay() / NANOS_PER_MILLISECOND);
    } else if (value instanceof LocalDateTime moment) {
      return moment.toInstant(ZoneOffset.UTC).toEpochMilli();
    } else if (value instanceof Instant instant) {
      return instant.toEpochMilli();
    } else if (value instanceof Duration duration) {
      return duration.toMillis();
    } else if (value instanceof Period period) {
      return (int) period.toTotalMonths();
    }
    return value;
  }

  private static boolean isFinerThanMilliseconds(@Nullable Object value) {
    if (value instanceof Collection<?> members) {
      return members.stream().anyMatch(CalciteValues::isFinerThanMilliseconds);
    } else if (value instanceof Map<?, ?> map) {
      return isFinerThanMilliseconds(map.keySet()) || isFinerThanMilliseconds(map.values());
    } else if (value instanceof Duration duration) {
      return duration.getNano() % NANOS_PER_MILLISECOND != 0;
    }
    return value instanceof Temporal time
        && !(value instanceof LocalDate)
        && time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLISECOND != 0;
  }

  private static Object structToCalcite(Map<?, ?> struct, RelDataType type) {
    return type.getFieldList().stream()
        .<@Nullable Object>map(field -> toCalcite(struct.get(field.getName()), field.getType()))
        .toArray();
  }

  private static Object mapToCalcite(Map<?, ?> map, RelDataType type) {
    RelDataType keys = Objects.requireNonNull(type.getKeyType());
    RelDataType values = Objects.requireNonNull(type.getValueType());
    Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
    map.forEach((key, value) -> converted.put(toCalcite(key, keys), toCalcite(value, values)));
    return converted;
  }

  private static Object structFromCalcite(Object row, DataType type) {
    List<?> members = row instanceof Object[] array ? Arrays.asList(array) : (List<?>) row;
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    for (Field field : type.children()) {
      struct.put(field.name(), fromCalcite(members.get(struct.size()), field.type()));
    }
    return struct;
  }

  private static Object mapFromCalcite(Map<?, ?> map, List<Field> entry) {
    Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
    map.forEach(
        (key, value) ->
            converted.put(
                fromCalcite(key, entry.get(0).type()), fromCalcite(value, entry.get(1).type())));
    return converted;
  }
}
