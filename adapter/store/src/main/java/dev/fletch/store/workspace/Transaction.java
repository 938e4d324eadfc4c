package dev.fletch.store.workspace;

import dev.fletch.batch.BatchReader;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.store.disk.FolderLock;
import dev.fletch.store.disk.ManifestFile;
import dev.fletch.store.disk.RowWriter;
import dev.fletch.type.Schema;
import java.nio.file.Path;
import java.util.List;

/**
 * One statement's turn to write. New files go to paths that no version names, and one rename of the
 * manifest commits them. Closing clears away whatever the manifest then does not name.
 */
final class Transaction implements AutoCloseable {
  private final Path folder;
  private final FolderLock lock;
  private final WorkspaceManifest manifest;

  private Transaction(Path folder, FolderLock lock, WorkspaceManifest manifest) {
    this.folder = folder;
    this.lock = lock;
    this.manifest = manifest;
  }

  static Transaction begin(Path folder, FolderLock lock) {
    try {
      return new Transaction(
          folder, lock, WorkspaceManifest.in(folder).read().orElseGet(() -> create(folder)));
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  WorkspaceManifest manifest() {
    return manifest;
  }

  /** Writes rows to a new file of a table, and adds its path to {@code files}. */
  long writeFile(Schema schema, BatchReader rows, List<String> files, QueryContext context) {
    String path = Sweeper.newTableFile();
    try (RowWriter writer = new RowWriter(folder.resolve(path), schema, context)) {
      files.add(path);
      return writer.writeAll(rows).finish();
    }
  }

  void commit(WorkspaceManifest next) {
    WorkspaceManifest.in(folder).write(next.nextVersion());
  }

  @Override
  public void close() {
    try (lock) {
      Sweeper.sweep(folder);
    }
  }

  /** The manifest comes first, so files without one are never this workspace's to clear away. */
  private static WorkspaceManifest create(Path folder) {
    if (Sweeper.holdsFiles(folder)) {
      throw new FletchException(
          ErrorCode.DAMAGED_FILE,
          "The workspace "
              + folder
              + " has tables but no "
              + ManifestFile.NAME
              + "; restore that file, or set workspace= to another folder");
    }
    WorkspaceManifest.in(folder).write(WorkspaceManifest.EMPTY);
    return WorkspaceManifest.EMPTY;
  }
}
