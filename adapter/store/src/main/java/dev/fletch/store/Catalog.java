package dev.fletch.store;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.store.folder.FolderNamespace;
import dev.fletch.store.table.FileOpener;
import java.nio.file.Files;
import java.util.List;

/** The tables of a connection. It holds nothing open, and several threads may use it. */
public final class Catalog {
  /** The schema of a folder. */
  public static final String MAIN = "main";

  private final CatalogOptions options;

  private Catalog(CatalogOptions options) {
    this.options = options;
  }

  /** Checks that the location exists. It opens no data file. */
  public static Catalog open(CatalogOptions options) {
    if (!Files.exists(options.location())) {
      throw new FletchException(
          ErrorCode.CANNOT_CONNECT,
          "Cannot connect to " + options.location().toAbsolutePath() + ": no such folder or file");
    }
    return new Catalog(options);
  }

  /** The schemas as they are now. Take one for each statement. */
  public Snapshot snapshot() {
    return new Snapshot(
        MAIN, List.of(new FolderNamespace(MAIN, options.location(), FileOpener.PLAIN)), () -> {});
  }
}
