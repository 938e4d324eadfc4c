package dev.fletch.processor;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/** What the two ways of renaming share. */
final class Renaming {
  private Renaming() {}

  /** Sorted, so that a plan reads the same whatever kind of map was given. */
  static Map<String, String> copyOf(Map<String, String> newNames) {
    return Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(newNames)));
  }

  static List<ColumnMapping.Output> outputs(Schema input, Map<String, String> newNames) {
    List<ColumnMapping.Output> outputs = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int position = 0; position < input.size(); position++) {
      String old = input.field(position).name();
      String name = newNames.getOrDefault(old, old);
      if (!taken.add(name)) {
        throw new ArgumentException(
            ErrorCode.DUPLICATE_COLUMN, "Renaming gives two columns the name '" + name + "'");
      }
      outputs.add(new ColumnMapping.Output(position, name));
    }
    return outputs;
  }

  static String describe(Map<String, String> newNames) {
    StringJoiner text = new StringJoiner(", ");
    newNames.forEach((old, name) -> text.add(old + " -> " + name));
    return text.toString();
  }
}
