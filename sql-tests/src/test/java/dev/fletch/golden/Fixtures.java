package dev.fletch.golden;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchBuilder;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Resources;
import dev.fletch.format.Formats;
import dev.fletch.format.Options;
import dev.fletch.source.Sink;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes data files from text. Arrow and Parquet files are described by a header such as {@code id
 * INTEGER NOT NULL | city VARCHAR}, and rows such as {@code 1 | Oslo}.
 */
final class Fixtures {
  private static final String DESCRIPTION = ".txt";
  private static final String REQUIRED = " NOT NULL";
  private static final Pattern HEADING = Pattern.compile("(\"[^\"]+\"|\\S+) +(.+)");

  private Fixtures() {}

  /** Makes a file {@code x} in {@code target} for each {@code x.txt} in {@code descriptions}. */
  static void writeAll(Path descriptions, Path target) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(descriptions, "*" + DESCRIPTION)) {
      for (Path file : files) {
        write(
            target.resolve(file.getFileName().toString().replace(DESCRIPTION, "")),
            Files.readAllLines(file));
      }
    }
  }

  static void write(Path file, List<String> lines) throws IOException {
    Files.createDirectories(file.getParent());
    if (file.toString().endsWith(".arrow") || file.toString().endsWith(".parquet")) {
      writeTable(file, lines);
    } else {
      Files.writeString(file, String.join("\n", lines) + "\n");
    }
  }

  private static void writeTable(Path file, List<String> lines) {
    Schema schema = new Schema(cells(lines.get(0)).stream().map(Fixtures::field).toList());
    try (QueryContext context = new QueryContext(Resources.defaults());
        BatchBuilder builder = new BatchBuilder(schema, lines.size(), context.memory());
        Sink sink = Formats.sink(file, Options.NONE)) {
      for (String line : lines.subList(1, lines.size())) {
        List<@Nullable Object> row = new ArrayList<>();
        for (String cell : cells(line)) {
          row.add(FixtureValues.value(schema.field(row.size()).type(), cell));
        }
        builder.appendRow(row);
      }
      sink.open(schema, context);
      try (Batch batch = builder.build()) {
        sink.write(batch);
      }
      sink.finish();
    }
  }

  private static List<String> cells(String line) {
    return Arrays.stream(line.split("\\|")).map(String::strip).toList();
  }

  private static Field field(String heading) {
    Matcher parts = HEADING.matcher(heading.replace(REQUIRED, ""));
    if (!parts.matches()) {
      throw new IllegalArgumentException("Expected a name and a type: " + heading);
    }
    DataType type = FixtureValues.type(parts.group(2));
    return new Field(parts.group(1).replace("\"", ""), type, !heading.endsWith(REQUIRED));
  }
}
