package dev.fletch.store.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A schema whose names are known, and whose relations are made when asked for. */
public record ListedNamespace(String name, Map<String, Supplier<SchemaObject>> relations)
    implements Namespace {
  @Override
  public List<String> relationNames() {
    return relations.keySet().stream().sorted().toList();
  }

  @Override
  public Optional<SchemaObject> find(String wanted) {
    return Names.resolve(wanted, relations.entrySet(), Map.Entry::getKey)
        .map(entry -> entry.getValue().get());
  }
}
