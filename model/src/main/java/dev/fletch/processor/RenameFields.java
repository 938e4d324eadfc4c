package dev.fletch.processor;

import dev.fletch.type.Schema;
import java.util.List;
import java.util.Map;

/**
 * Renames as {@link RenameColumns} does, but passes over an old name that the batch lacks.
 *
 * @param newNames the new name for each old one
 */
public record RenameFields(Map<String, String> newNames) implements ColumnMapping {
  public RenameFields {
    newNames = Renaming.copyOf(newNames);
  }

  @Override
  public List<Output> outputs(Schema input) {
    return Renaming.outputs(input, newNames);
  }

  @Override
  public String toString() {
    return "RenameFields(" + Renaming.describe(newNames) + ")";
  }
}
