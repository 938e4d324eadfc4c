package dev.fletch.store.folder;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Recognises folders whose files are managed by a log, and so are not all current. */
final class TableFormats {
  private TableFormats() {}

  /** Refuses such a folder, since reading every file would bring back deleted rows. */
  static void refuse(Path folder) {
    String kind = null;
    if (Files.isDirectory(folder.resolve("_delta_log"))) {
      kind = "a Delta";
    } else if (Files.isDirectory(folder.resolve(".hoodie"))) {
      kind = "a Hudi";
    } else if (holdsIcebergMetadata(folder.resolve("metadata"))) {
      kind = "an Iceberg";
    }
    if (kind != null) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED,
          folder.getFileName()
              + " is "
              + kind
              + " table, which Fletch does not read: its folder"
              + " also holds superseded files. Export the current version to plain Parquet");
    }
  }

  private static boolean holdsIcebergMetadata(Path metadata) {
    if (!Files.isDirectory(metadata)) {
      return false;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(metadata, "*.metadata.json*")) {
      return files.iterator().hasNext();
    } catch (IOException e) {
      throw FletchException.io("list", metadata, e);
    }
  }
}
