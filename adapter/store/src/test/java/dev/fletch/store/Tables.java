package dev.fletch.store;

import dev.fletch.format.Formats;
import dev.fletch.format.Options;
import dev.fletch.pipeline.Pipeline;
import dev.fletch.processor.Processor;
import dev.fletch.source.Source;
import dev.fletch.store.disk.Disk;
import dev.fletch.store.table.SchemaObject;
import dev.fletch.testing.Results;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes and reads the tables of a test. */
public final class Tables {
  private Tables() {}

  public static Path write(
      Path file, Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
    Disk.createFolders(Disk.parentOf(file));
    Pipeline.from(Results.source(schema, rows)).to(Formats.sink(file, Options.NONE));
    return file;
  }

  public static SchemaObject.Table find(Snapshot snapshot, String schema, String table) {
    return (SchemaObject.Table) snapshot.schema(schema).orElseThrow().find(table).orElseThrow();
  }

  /** The rows of {@code schema.table}, or of a table of the default schema, after some stages. */
  public static List<List<@Nullable Object>> read(
      Catalog catalog, String name, Processor... stages) {
    String[] parts = name.split("::", -1);
    try (Snapshot snapshot = catalog.snapshot()) {
      Source source =
          find(
                  snapshot,
                  parts.length > 1 ? parts[0] : snapshot.defaultSchema(),
                  parts[parts.length - 1])
              .source();
      Pipeline pipeline = Pipeline.from(source);
      for (Processor stage : stages) {
        pipeline = pipeline.then(stage);
      }
      return Results.of(pipeline);
    }
  }

  public static List<List<@Nullable Object>> read(Path file) {
    return Results.of(Pipeline.from(Formats.open(file)));
  }

  public static Catalog open(Path location) {
    return Catalog.open(CatalogOptions.of(location));
  }

  /** Every file below a folder, by its relative path. */
  public static List<String> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString().replace('\\', '/'))
          .sorted()
          .toList();
    }
  }
}
