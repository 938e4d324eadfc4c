package dev.fletch.calcite.fallback;

import dev.fletch.calcite.translate.CalciteValues;
import dev.fletch.calcite.types.Types;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import dev.fletch.type.Values;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Takes values into Calcite's code and back, and refuses those that it would get wrong. */
final class Crossing {
  private final Task task;

  Crossing(Task task) {
    this.task = task;
  }

  /** What gives Calcite's form of the values in a field of the inputs, other than null. */
  Function<Object, @Nullable Object> entrance(int field, RelDataType type) {
    DataType own = Types.toDataType(type);
    if (!task.reads(field)) {
      return value -> null;
    } else if (task.opaque().containsKey(field) && isCounted(own)) {
      // Calcite takes this for milliseconds, but its equality and order are the same.
      return value -> Values.toLong(own, value);
    } else if (task.compares(field) && own.isFloating()) {
      return value -> withOneZero((Number) value);
    } else if (task.orders(field) && own.kind() == TypeKind.TEXT) {
      return value ->
          require(((String) value).codePoints().allMatch(Character::isBmpCodePoint), value);
    }
    return value -> CalciteValues.toCalciteExactly(value, type, task.title());
  }

  /** Fletch's form of a value in a field of the output. */
  @Nullable Object leave(@Nullable Object value, int field, DataType type) {
    return value instanceof Long units && isCounted(type) && task.opaque().containsValue(field)
        ? Values.fromLong(type, units)
        : CalciteValues.fromCalcite(value, type);
  }

  private static boolean isCounted(DataType type) {
    return type.kind() == TypeKind.TIMESTAMP
        || type.kind() == TypeKind.TIMESTAMP_TZ
        || type.kind() == TypeKind.DURATION;
  }

  private Object withOneZero(Number number) {
    require(!Double.isNaN(number.doubleValue()), number);
    return number instanceof Float
        ? (Object) (number.floatValue() + 0f)
        : (Object) (number.doubleValue() + 0d);
  }

  private Object require(boolean comparable, Object value) {
    if (!comparable) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED,
          task.title() + " cannot compare the value " + value + "; filter it out first");
    }
    return value;
  }
}
