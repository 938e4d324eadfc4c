package dev.fletch.type;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A named column of a schema, or a member of a struct. */
public record Field(String name, DataType type, boolean nullable) implements Serializable {
  /** A field that may hold nulls. */
  public Field(String name, DataType type) {
    this(name, type, true);
  }

  public Field withName(String newName) {
    return new Field(newName, type, nullable);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field field
        && name.equals(field.name)
        && type.equals(field.type)
        && nullable == field.nullable;
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + type.hashCode();
  }

  @Override
  public String toString() {
    return name + " " + type + (nullable ? "" : " NOT NULL");
  }
}
