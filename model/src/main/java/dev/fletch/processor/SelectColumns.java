package dev.fletch.processor;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.type.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps these columns, in this order. A repeated name, or one that the batch lacks, is an {@code
 * IllegalArgumentException}.
 */
public record SelectColumns(List<String> names) implements ColumnMapping {
  public SelectColumns {
    names = List.copyOf(names);
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new ArgumentException(
            ErrorCode.DUPLICATE_COLUMN, "Column '" + name + "' is selected twice");
      }
    }
  }

  public SelectColumns(String... names) {
    this(List.of(names));
  }

  @Override
  public List<Output> outputs(Schema input) {
    Output[] outputs = new Output[names.size()];
    for (int i = 0; i < outputs.length; i++) {
      outputs[i] = new Output(input.indexOf(names.get(i)), names.get(i));
    }
    return List.of(outputs);
  }

  @Override
  public String toString() {
    return "SelectColumns(" + String.join(", ", names) + ")";
  }
}
