package dev.fletch.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.batch.Batch;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Resources;
import dev.fletch.pipeline.Pipeline;
import dev.fletch.source.Pieces;
import dev.fletch.source.ScanRequest;
import dev.fletch.source.Sink;
import dev.fletch.source.Source;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PiecesTest {
  private static final int ROWS = 150_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"arrow", "parquet", "csv", "jsonl"})
  void piecesReadApartGiveEachRowOnce(String format) throws Exception {
    Path file = folder.resolve("rows." + format);
    Schema schema = Schema.of(new Field("id", DataType.BIGINT), new Field("note", DataType.TEXT));
    List<List<Object>> rows =
        LongStream.range(0, ROWS).mapToObj(id -> List.<Object>of(id, "two\nlines, " + id)).toList();
    QueryContext.run(
        Resources.defaults(),
        context -> {
          try (Sink sink = Formats.sink(file, Options.NONE)) {
            sink.open(schema, context);
            for (int from = 0; from < ROWS; from += 1000) {
              try (Batch batch = Batch.of(schema, rows.subList(from, from + 1000))) {
                sink.write(batch);
              }
            }
            sink.finish();
          }
          return file;
        });
    Pieces pieces = sent(Formats.open(file));

    List<List<Object>> read = new ArrayList<>();
    for (int i = 0; i < pieces.count(); i++) {
      read.addAll(rows(Formats.open(file).only(pieces.slice(i, i + 1))));
    }

    assertThat(pieces.count()).isGreaterThan(1);
    assertThat(read.equals(rows)).isTrue();
  }

  @Test
  void piecesCarryDeclaredTypesHabitsAndTheEndOfTheTable() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("sales.csv"), "shop;code;net\na;1;1,5\nb;2;2,25\nc;4;1\nTotal;;4,75\n");
    Source planned = Formats.open(file).withTypes(Map.of("code", DataType.TEXT)).orElseThrow();

    Source held = Formats.open(file).only(sent(planned));

    assertThat(held.schema()).isEqualTo(planned.schema());
    assertThat(rows(held)).hasSize(3).isEqualTo(rows(planned));
  }

  private static List<List<Object>> rows(Source source) {
    try (Batch all = Pipeline.from(source).toArrow()) {
      return all.toRows();
    }
  }

  /** All pieces of a source, as they arrive in another process. */
  private static Pieces sent(Source source) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(
          QueryContext.run(
              Resources.defaults(), context -> source.pieces(ScanRequest.of(List.of()), context)));
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return (Pieces) in.readObject();
    }
  }
}
