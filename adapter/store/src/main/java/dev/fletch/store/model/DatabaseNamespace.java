package dev.fletch.store.model;

import dev.fletch.format.Options;
import dev.fletch.format.database.Database;
import dev.fletch.store.table.Names;
import dev.fletch.store.table.Namespace;
import dev.fletch.store.table.SchemaObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables of one schema of another database. It connects only when it is asked for names. */
record DatabaseNamespace(String name, Database database, @Nullable String remoteSchema)
    implements Namespace {
  static DatabaseNamespace of(String name, String url, ModelNode node) {
    Map<String, String> options = new HashMap<>(Map.of("url", url));
    node.text("jdbcUser").ifPresent(user -> options.put("user", user));
    node.text("jdbcPassword").ifPresent(password -> options.put("password", password));
    node.text("jdbcPasswordEnv").ifPresent(variable -> options.put("password_env", variable));
    return new DatabaseNamespace(
        name, Database.of(name, new Options(options)), node.text("jdbcSchema").orElse(null));
  }

  @Override
  public List<String> relationNames() {
    return database.tableNames(remoteSchema);
  }

  @Override
  public Optional<SchemaObject> find(String wanted) {
    return Names.resolve(wanted, relationNames(), table -> table)
        .map(
            table ->
                new SchemaObject.Table(
                    table,
                    SchemaObject.Origin.DATABASE,
                    database.table(remoteSchema, table),
                    null));
  }
}
