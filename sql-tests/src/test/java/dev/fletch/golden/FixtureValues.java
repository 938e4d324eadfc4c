package dev.fletch.golden;

import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the types and values of a fixture, without the engine's own casts. */
final class FixtureValues {
  private static final List<DataType> NAMED =
      List.of(
          DataType.BOOLEAN,
          DataType.TINYINT,
          DataType.SMALLINT,
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.REAL,
          DataType.DOUBLE,
          DataType.TEXT,
          DataType.BINARY,
          DataType.DATE,
          DataType.TIME,
          DataType.TIMESTAMP,
          DataType.TIMESTAMP_NANOS,
          DataType.TIMESTAMP_TZ,
          DataType.TIMESTAMP_TZ_NANOS);
  private static final String ARRAY = " ARRAY";

  private FixtureValues() {}

  /** The type that prints as {@code name}. */
  static DataType type(String name) {
    if (name.endsWith(ARRAY)) {
      return DataType.list(type(name.substring(0, name.length() - ARRAY.length())));
    }
    if (name.startsWith("DECIMAL(")) {
      List<Integer> digits =
          items(name.substring("DECIMAL".length())).stream().map(Integer::valueOf).toList();
      return DataType.decimal(digits.get(0), digits.get(1));
    }
    if (name.startsWith("ROW(")) {
      return DataType.struct(
          items(name.substring("ROW".length())).stream()
              .map(member -> member.split(" ", 2))
              .map(parts -> new Field(parts[0], type(parts[1])))
              .toList());
    }
    return NAMED.stream()
        .filter(type -> type.toString().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("Unknown type " + name));
  }

  /** Text may stand in single quotes, a list is {@code [1, 2]}, and a struct is {@code (1, a)}. */
  static @Nullable Object value(DataType type, String text) {
    if (text.equals("NULL")) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case TINYINT, SMALLINT, INTEGER -> Integer.valueOf(text);
      case BIGINT -> Long.valueOf(text);
      case REAL -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text).setScale(type.scale());
      case TEXT -> text.replaceFirst("^'(.*)'$", "$1").replace("\\n", "\n");
      case BINARY -> HexFormat.of().parseHex(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
      case TIMESTAMP_TZ -> OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
      case LIST -> items(text).stream().map(item -> value(type.element(), item)).toList();
      case STRUCT -> struct(type, items(text));
      default -> throw new IllegalArgumentException("A fixture cannot hold " + type);
    };
  }

  private static Map<String, @Nullable Object> struct(DataType type, List<String> items) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (Field field : type.children()) {
      members.put(field.name(), value(field.type(), items.get(members.size())));
    }
    return members;
  }

  /** The comma-separated parts between a pair of brackets. */
  private static List<String> items(String bracketed) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 1;
    for (int i = 0; i < bracketed.length(); i++) {
      char c = bracketed.charAt(i);
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      if (i > start && (depth == 0 || (depth == 1 && c == ','))) {
        items.add(bracketed.substring(start, i).strip());
        start = i + 1;
      }
    }
    return items;
  }
}
