package dev.fletch.calcite.mount;

import dev.fletch.store.Catalog;
import dev.fletch.store.Snapshot;
import dev.fletch.store.table.Namespace;
import dev.fletch.store.table.SchemaObject;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** The tables of a folder, as they are when Calcite asks. */
final class MountedSchema extends AbstractSchema {
  private final Catalog catalog;

  MountedSchema(Catalog catalog) {
    this.catalog = catalog;
  }

  @Override
  protected Map<String, Table> getTableMap() {
    Map<String, Table> tables = new LinkedHashMap<>();
    try (Snapshot snapshot = catalog.snapshot()) {
      Namespace folder = snapshot.schema(snapshot.defaultSchema()).orElseThrow();
      for (String name : folder.relationNames()) {
        if (folder.find(name).orElse(null) instanceof SchemaObject.Table table) {
          tables.put(name, new MountedTable(table.source()));
        }
      }
    }
    return tables;
  }
}
