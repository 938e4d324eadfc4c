package dev.fletch.format.text;

import dev.fletch.type.DataType;
import java.util.HashMap;
import java.util.Map;

/**
 * The types that replace inferred ones, by the names of their columns.
 *
 * @param declared those that the user chose, to which a value may be rounded
 * @param widened those that suit other files too, which a value must fit exactly
 */
record GivenTypes(Map<String, DataType> declared, Map<String, DataType> widened) {
  static final GivenTypes NONE = new GivenTypes(Map.of(), Map.of());

  GivenTypes declare(Map<String, DataType> types) {
    return new GivenTypes(merged(declared, types), widened);
  }

  GivenTypes widen(Map<String, DataType> types) {
    return new GivenTypes(declared, merged(widened, types));
  }

  private static Map<String, DataType> merged(
      Map<String, DataType> old, Map<String, DataType> newer) {
    Map<String, DataType> all = new HashMap<>(old);
    all.putAll(newer);
    return all;
  }
}
