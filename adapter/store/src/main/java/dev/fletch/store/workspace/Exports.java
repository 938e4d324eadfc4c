package dev.fletch.store.workspace;

import dev.fletch.batch.BatchReader;
import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.format.Options;
import dev.fletch.store.disk.RowWriter;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The folder that {@code COPY} writes below. */
public record Exports(Path folder, Workspace workspace) {
  /** Writes rows to a file in the format of its ending, and returns their number. */
  public long write(
      String path,
      boolean overwrite,
      Options options,
      Schema schema,
      BatchReader rows,
      QueryContext context) {
    workspace.requireNotReadOnly();
    Path file = resolve(path);
    requireFree(file, path, overwrite);
    try (RowWriter writer = start(file, Storable.check(schema), options, context)) {
      writer.writeAll(rows);
      requireFree(file, path, overwrite);
      return writer.finish();
    }
  }

  private static RowWriter start(Path file, Schema schema, Options options, QueryContext context) {
    try {
      return new RowWriter(file, schema, options, context);
    } catch (FletchException e) {
      throw e.code() == ErrorCode.IO_ERROR
          ? new FletchException(
              e.code(), e.getMessage() + "; set exports= to a folder that can be written", e)
          : e;
    }
  }

  private Path resolve(String path) {
    try {
      Path file = folder.resolve(path).normalize();
      Path real = real(file);
      Path own = real(workspace.folder());
      boolean exportsWithinWorkspace = real(folder).startsWith(own) && !real(folder).equals(own);
      if (!real.startsWith(real(folder)) || (real.startsWith(own) && !exportsWithinWorkspace)) {
        throw new FletchException(
            ErrorCode.NOT_PERMITTED,
            "'"
                + path
                + "' is outside the exports folder "
                + folder
                + ", or inside the workspace; set exports= to write elsewhere");
      }
      return file;
    } catch (InvalidPathException e) {
      throw new ArgumentException("'" + path + "' is no path: " + e.getReason());
    }
  }

  private static void requireFree(Path file, String path, boolean overwrite) {
    if (Files.isDirectory(file)) {
      throw new ArgumentException(
          "'" + path + "' is a folder; name a file, such as 'result.parquet'");
    } else if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new FletchException(
          ErrorCode.FILE_EXISTS, "'" + path + "' already exists; add OVERWRITE to replace it");
    }
  }

  /** A path with the links resolved in as much of it as exists. */
  private static Path real(Path path) {
    Path parent = path.getParent();
    try {
      return Files.exists(path) || parent == null
          ? path.toRealPath()
          : real(parent).resolve(path.getFileName());
    } catch (IOException e) {
      throw FletchException.io("resolve", path, e);
    }
  }
}
