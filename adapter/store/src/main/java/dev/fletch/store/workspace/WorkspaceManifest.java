package dev.fletch.store.workspace;

import dev.fletch.store.disk.ManifestFile;
import dev.fletch.store.run.AuditTrail;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The stored state of a workspace: version 1 of {@code fletch-workspace}.
 *
 * @param version counts the commits
 * @param steps every {@code DELETE} so far, those of tables that are gone too
 */
record WorkspaceManifest(
    long version,
    List<Table> tables,
    List<View> views,
    List<External> externalTables,
    List<AuditTrail.Entry> steps) {
  static final WorkspaceManifest EMPTY =
      new WorkspaceManifest(0, List.of(), List.of(), List.of(), List.of());

  /** What a name can stand for. */
  sealed interface Definition {
    String name();
  }

  /**
   * A table. Its files never change, and each has the table's schema.
   *
   * @param runs the runs that removed rows from it
   */
  record Table(String name, List<String> files, List<String> runs) implements Definition {}

  record View(String name, String sql) implements Definition {}

  record External(
      String name, String location, Map<String, String> options, List<StoredField> columns)
      implements Definition {}

  static ManifestFile<WorkspaceManifest> in(Path folder) {
    return new ManifestFile<>(
        folder.resolve(ManifestFile.NAME), "fletch-workspace", 1, WorkspaceManifest.class);
  }

  /** Names differ by more than letter case here, so there is at most one. */
  Optional<Definition> find(String name) {
    return definitions().filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  Stream<Definition> definitions() {
    return Stream.of(tables, views, externalTables).flatMap(List::stream);
  }

  /** The manifest with a definition in place of any of its name. */
  WorkspaceManifest with(Definition definition) {
    return of(
        Stream.concat(without(definition.name()).definitions(), Stream.of(definition)).toList());
  }

  WorkspaceManifest without(String name) {
    return of(definitions().filter(each -> !each.name().equalsIgnoreCase(name)).toList());
  }

  WorkspaceManifest withStep(AuditTrail.Entry step) {
    List<AuditTrail.Entry> more = Stream.concat(steps.stream(), Stream.of(step)).toList();
    return new WorkspaceManifest(version, tables, views, externalTables, more);
  }

  WorkspaceManifest nextVersion() {
    return new WorkspaceManifest(version + 1, tables, views, externalTables, steps);
  }

  private WorkspaceManifest of(List<Definition> all) {
    return new WorkspaceManifest(
        version, only(all, Table.class), only(all, View.class), only(all, External.class), steps);
  }

  private static <T> List<T> only(List<Definition> all, Class<T> kind) {
    return all.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
