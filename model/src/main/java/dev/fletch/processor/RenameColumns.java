package dev.fletch.processor;

import dev.fletch.type.Schema;
import java.util.List;
import java.util.Map;

/**
 * Renames columns, all at once, so that two can swap names. An unknown old name, or a result with
 * two equal names, is an {@code IllegalArgumentException}.
 *
 * @param newNames the new name for each old one
 */
public record RenameColumns(Map<String, String> newNames) implements ColumnMapping {
  public RenameColumns {
    newNames = Renaming.copyOf(newNames);
  }

  @Override
  public List<Output> outputs(Schema input) {
    newNames.keySet().forEach(input::indexOf);
    return Renaming.outputs(input, newNames);
  }

  @Override
  public String toString() {
    return "RenameColumns(" + Renaming.describe(newNames) + ")";
  }
}
