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
 * @param name its path below the connected folder, with forward slashes
 * @param partitions the {@code key=value} folders on the way to it, a null value being empty
 */
public record DataFile(
    Path path, String name, FileVersion version, Map<String, Optional<String>> partitions) {
  /** A file outside any partition, as it is now. */
  public static DataFile of(Path path, String name) {
    return new DataFile(path, name, new LocalFile(path, name).version(), Map.of());
  }

  public ByteSource bytes() {
    return new LocalFile(path, name);
  }
}
