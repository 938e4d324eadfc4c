package dev.fletch.format.io;

import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells one state of a file from another.
 *
 * @param modified the time of the last change, in nanoseconds since 1970
 * @param identity what tells a replaced file from the old one, such as its inode; or empty
 */
public record FileVersion(long size, long modified, String identity) {
  /** The version that a directory listing already shows. */
  public static FileVersion of(BasicFileAttributes attributes) {
    return new FileVersion(
        attributes.size(),
        attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
        Objects.toString(attributes.fileKey(), ""));
  }

  /**
   * Whether any further change must give another version. Clocks of file systems tick coarsely, so
   * a file that was written just now can be written again without a trace.
   */
  public boolean isSettled() {
    long tickMillis = modified % TimeUnit.SECONDS.toNanos(1) == 0 ? 2000 : 20;
    return Math.abs(System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(modified))
        > tickMillis;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileVersion version
        && size == version.size
        && modified == version.modified
        && identity.equals(version.identity);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * size + modified);
  }
}
