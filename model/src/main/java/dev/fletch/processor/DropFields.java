package dev.fletch.processor;

import dev.fletch.type.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Removes these columns. A name that the batch lacks is passed over. */
public record DropFields(List<String> names) implements ColumnMapping {
  public DropFields {
    names = List.copyOf(names);
  }

  public DropFields(String... names) {
    this(List.of(names));
  }

  @Override
  public List<Output> outputs(Schema input) {
    Set<String> dropped = new HashSet<>(names);
    return IntStream.range(0, input.size())
        .mapToObj(position -> new Output(position, input.field(position).name()))
        .filter(output -> !dropped.contains(output.name()))
        .toList();
  }

  @Override
  public String toString() {
    return "DropFields(" + String.join(", ", names) + ")";
  }
}
