package dev.fletch.store.table;

import dev.fletch.format.io.ByteSource;
import dev.fletch.format.io.FileVersion;
import dev.fletch.format.io.LocalFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * One file of a table, as a listing found it.
 *
 * @param partitions the {@code key=value} folders on the way to it, a null value being empty
 */
public record DataFile(
    ByteSource bytes, FileVersion version, Map<String, Optional<String>> partitions) {
  /** A file outside any partition, as it is now. */
  public static DataFile of(Path path, String name) {
    ByteSource bytes = new LocalFile(path, name);
    return new DataFile(bytes, bytes.version(), Map.of());
  }

  /** Its path below the connected folder, with forward slashes. */
  public String name() {
    return bytes.name();
  }

  /** The path of a file of this machine. */
  public Path path() {
    return bytes.localPath().orElseThrow();
  }
}
