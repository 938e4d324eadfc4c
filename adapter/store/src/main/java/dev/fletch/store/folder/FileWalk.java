package dev.fletch.store.folder;

import dev.fletch.error.FletchException;
import dev.fletch.format.Formats;
import dev.fletch.source.Inspection;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** Visits the files below a folder that are not hidden, at one look-up each. */
public final class FileWalk extends SimpleFileVisitor<Path> {
  private final Path start;
  private final Consumer<Path> onFolder;
  private final BiPredicate<Path, BasicFileAttributes> onFile;

  private FileWalk(
      Path start, Consumer<Path> onFolder, BiPredicate<Path, BasicFileAttributes> onFile) {
    this.start = start;
    this.onFolder = onFolder;
    this.onFile = onFile;
  }

  /** Walks until {@code onFile} returns false. */
  static void walk(
      Path start,
      int depth,
      Consumer<Path> onFolder,
      BiPredicate<Path, BasicFileAttributes> onFile) {
    try {
      Files.walkFileTree(
          start,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          depth,
          new FileWalk(start, onFolder, onFile));
    } catch (IOException e) {
      throw FletchException.io("list", start, e);
    }
  }

  /** Whether a folder has a file of a known format. One that cannot be listed may have. */
  static boolean holdsData(Path folder) {
    boolean[] found = {false};
    try {
      walk(
          folder,
          Integer.MAX_VALUE,
          unused -> {},
          (file, attributes) -> {
            found[0] = Formats.forFile(String.valueOf(file.getFileName())).isPresent();
            return !found[0];
          });
    } catch (FletchException e) {
      return true;
    }
    return found[0];
  }

  /** Writers' markers start with a dot or an underscore, and Office's lock files with a tilde. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_") || name.startsWith("~$");
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    String name = String.valueOf(folder.getFileName());
    // A partition's key may start with an underscore.
    boolean partition = name.startsWith("_") && name.contains("=");
    if (!folder.equals(start) && isHidden(name) && !partition) {
      return FileVisitResult.SKIP_SUBTREE;
    }
    onFolder.accept(folder);
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    Inspection.checkCancelled();
    boolean passedOver =
        attributes.isDirectory()
            || attributes.isOther()
            || isHidden(String.valueOf(file.getFileName()));
    return passedOver || onFile.test(file, attributes)
        ? FileVisitResult.CONTINUE
        : FileVisitResult.TERMINATE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
    boolean gone = failure instanceof NoSuchFileException && !file.equals(start);
    if (gone
        || failure instanceof FileSystemLoopException
        || isHidden(String.valueOf(file.getFileName()))) {
      return FileVisitResult.CONTINUE;
    }
    throw failure;
  }
}
