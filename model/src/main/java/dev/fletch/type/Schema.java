package dev.fletch.type;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a batch or table, in order. Names match exactly, and may repeat. */
public final class Schema {
  private static final int AMBIGUOUS = -1;

  private final List<Field> fields;
  private final List<String> names;
  private final Map<String, Integer> positions = new HashMap<>();

  public Schema(List<Field> fields) {
    this.fields = List.copyOf(fields);
    String[] all = new String[fields.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = fields.get(i).name();
      positions.put(all[i], positions.containsKey(all[i]) ? AMBIGUOUS : i);
    }
    this.names = List.of(all);
  }

  public static Schema of(Field... fields) {
    return new Schema(List.of(fields));
  }

  public List<Field> fields() {
    return fields;
  }

  public int size() {
    return fields.size();
  }

  public List<String> names() {
    return names;
  }

  public Field field(int index) {
    return fields.get(index);
  }

  /** The one field of this name; see {@link #indexOf}. */
  public Field field(String name) {
    return fields.get(indexOf(name));
  }

  public boolean contains(String name) {
    return positions.containsKey(name);
  }

  /**
   * The position of a column.
   *
   * @throws IllegalArgumentException if no column, or more than one, has the name
   */
  public int indexOf(String name) {
    Integer position = positions.get(name);
    if (position == null) {
      throw new ArgumentException(
          ErrorCode.UNKNOWN_COLUMN, "Unknown column '" + name + "'" + Spelling.hint(name, names()));
    }
    if (position == AMBIGUOUS) {
      throw new ArgumentException(
          ErrorCode.AMBIGUOUS_NAME, "Column '" + name + "' is ambiguous: several have that name");
    }
    return position;
  }

  /** The schema of these columns, in this order. */
  public Schema select(List<String> wanted) {
    List<Field> selected = new ArrayList<>(wanted.size());
    for (String name : wanted) {
      selected.add(field(name));
    }
    return new Schema(selected);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Schema schema && fields.equals(schema.fields));
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
