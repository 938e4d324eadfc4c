package dev.fletch.store.folder;

import dev.fletch.error.FletchException;
import dev.fletch.format.io.FileCache;
import dev.fletch.format.io.FileVersion;
import dev.fletch.format.io.LocalFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The names in a folder that are not hidden, sorted.
 *
 * @param isRemembered whether they come from an earlier listing. Some file systems do not touch a
 *     folder when a file is added, so such a list never proves that a name is absent
 */
record FolderListing(List<String> names, boolean isRemembered) {
  private static final long BYTES_PER_NAME = 100;
  private static final FileCache<List<String>> CACHE =
      new FileCache<>(names -> BYTES_PER_NAME * (names.size() + 1));

  /** The last listing if the folder shows no change since, or else a new one. */
  static FolderListing recall(Path folder) {
    List<String> known = CACHE.find(new LocalFile(folder), versionOf(folder), "");
    return known == null ? read(folder) : new FolderListing(known, true);
  }

  static FolderListing read(Path folder) {
    FileVersion version = versionOf(folder);
    boolean settled = version.isSettled();
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
      listing.forEach(path -> names.add(String.valueOf(path.getFileName())));
    } catch (IOException e) {
      throw FletchException.io("list", folder, e);
    }
    names.removeIf(FileWalk::isHidden);
    Collections.sort(names);
    if (settled) {
      CACHE.put(new LocalFile(folder), version, "", names);
    }
    return new FolderListing(names, false);
  }

  private static FileVersion versionOf(Path folder) {
    try {
      return FileVersion.of(Files.readAttributes(folder, BasicFileAttributes.class));
    } catch (IOException e) {
      throw FletchException.io("list", folder, e);
    }
  }
}
