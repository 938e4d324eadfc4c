package dev.fletch.calcite.fallback;

import dev.fletch.calcite.translate.CalciteValues;
import dev.fletch.calcite.types.Types;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import dev.fletch.type.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Takes values into Calcite's code and back, and refuses those that it would get wrong. */
final class Crossing {
  private final Task task;

  Crossing(Task task) {
    this.task = task;
  }

  /** Calcite's form of a value in a field of the inputs. */
  @Nullable Object enter(@Nullable Object value, int field, RelDataType type) {
    if (value == null) {
      return null;
    }
    DataType own = Types.toDataType(type);
    if (task.opaque().containsKey(field) && isCounted(own)) {
      // Calcite takes this for milliseconds, but its equality and order are the same.
      return Values.toLong(own, value);
    } else if (task.compares(field) && own.isFloating() && value instanceof Number number) {
      require(!Double.isNaN(number.doubleValue()), value);
      return value instanceof Float
          ? (Object) (number.floatValue() + 0f)
          : (Object) (number.doubleValue() + 0d);
    } else if (task.orders(field) && value instanceof String text) {
      require(text.codePoints().allMatch(Character::isBmpCodePoint), value);
    }
    return CalciteValues.toCalciteExactly(value, type, task.title());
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

  private void require(boolean comparable, Object value) {
    if (!comparable) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED,
          task.title() + " cannot compare the value " + value + "; filter it out first");
    }
  }
}
