package dev.fletch.store.workspace;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.type.Schema;
import java.util.Set;
import java.util.TreeSet;

/** What a schema must be like to be written to a file. */
final class Storable {
  private Storable() {}

  /** The schema, if its names are distinct. */
  static Schema check(Schema schema) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : schema.names()) {
      if (!names.add(name)) {
        throw new FletchException(
            ErrorCode.DUPLICATE_COLUMN,
            "Two columns are named '" + name + "'; give one of them an alias");
      }
    }
    return schema;
  }
}
