package dev.fletch.soak;

import dev.fletch.format.Formats;
import dev.fletch.format.Options;
import dev.fletch.pipeline.Pipeline;
import dev.fletch.testing.Results;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * Tables whose files are replaced again and again. Version {@code v} has {@link #rows} rows, each
 * with that {@code version}, so any answer shows whether it came from one version.
 */
final class ChangingFiles {
  static final List<String> TABLES = List.of("a", "p", "c");
  static final int VERSIONS = 3;

  private static final List<String> FILES = List.of("a.arrow", "p.parquet", "c.csv");
  private static final Schema SCHEMA =
      Schema.of(
          new Field("version", DataType.BIGINT),
          new Field("n", DataType.BIGINT),
          new Field("label", DataType.TEXT),
          new Field("k", DataType.BIGINT));

  private final Path folder;

  ChangingFiles(Path folder) throws IOException {
    this.folder = folder;
    for (long version = 0; version < VERSIONS; version++) {
      long own = version;
      List<List<Object>> rows =
          LongStream.range(0, rows(version))
              .mapToObj(n -> List.<Object>of(own, n, label(own, n), key(own, n)))
              .toList();
      for (String file : FILES) {
        Pipeline.from(Results.source(SCHEMA, rows))
            .to(Formats.sink(folder.resolve("_" + version + file), Options.NONE));
      }
    }
    for (String file : FILES) {
      Files.copy(folder.resolve("_0" + file), folder.resolve(file));
    }
  }

  static long rows(long version) {
    return 40_000 + 7_000 * version;
  }

  static long key(long version, long n) {
    return 100_000 * version + n;
  }

  static String label(long version, long n) {
    return "v" + version + " row " + n % 100;
  }

  /** Half a CSV file is a valid one, so only the other formats are also overwritten in place. */
  void replaceOne(Random random) throws IOException {
    String file = FILES.get(random.nextInt(FILES.size()));
    Path next = folder.resolve("_" + random.nextInt(VERSIONS) + file);
    if (file.endsWith(".csv") || random.nextBoolean()) {
      Files.move(
          Files.copy(next, folder.resolve("_staged")),
          folder.resolve(file),
          StandardCopyOption.ATOMIC_MOVE);
    } else {
      Files.write(folder.resolve(file), Files.readAllBytes(next));
    }
  }
}
