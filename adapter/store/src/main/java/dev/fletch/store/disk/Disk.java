package dev.fletch.store.disk;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** File operations whose failures name the file. */
public final class Disk {
  private Disk() {}

  /** Makes a folder and those above it, so that they outlast a crash. */
  public static void createFolders(Path folder) {
    Path parent = folder.toAbsolutePath().getParent();
    if (Files.isDirectory(folder) || parent == null) {
      return;
    }
    createFolders(parent);
    try {
      Files.createDirectory(folder);
    } catch (IOException e) {
      // Another process may have made it meanwhile.
      if (Files.isRegularFile(folder)) {
        throw new FletchException(
            ErrorCode.IO_ERROR, "Cannot create the folder " + folder + ": a file has that name", e);
      } else if (!Files.isDirectory(folder)) {
        throw FletchException.io("create", folder, e);
      }
    }
    sync(parent);
  }

  /** Makes the names in a folder outlast a crash. */
  public static void sync(Path folder) {
    try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
    } catch (AccessDeniedException e) {
      // Windows cannot open a folder, and journals its names itself.
    } catch (IOException e) {
      throw FletchException.io("sync", folder, e);
    }
  }

  /** Renames a file in one step, over any that is there. */
  public static void move(Path from, Path to) {
    createFolders(parentOf(to));
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw FletchException.io("move " + from + " to", to, e);
    }
    sync(parentOf(to));
  }

  /** The entries of a folder; none if it does not exist. */
  public static List<Path> list(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw FletchException.io("list", folder, e);
    }
  }

  /** Removes a file, or a folder with all in it. It follows no link. */
  public static void delete(Path path) {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        list(path).forEach(Disk::delete);
      }
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw FletchException.io("remove", path, e);
    }
  }

  /** A path that a manifest gives, which must lie below the manifest's folder. */
  public static Path below(Path folder, String relative) {
    Path path = folder.resolve(relative).normalize();
    if (!path.startsWith(folder.normalize())) {
      throw new FletchException(
          ErrorCode.DAMAGED_FILE,
          "The manifest in " + folder + " names " + relative + ", which is outside it");
    }
    return path;
  }

  public static Path parentOf(Path file) {
    return Objects.requireNonNull(file.toAbsolutePath().getParent());
  }
}
