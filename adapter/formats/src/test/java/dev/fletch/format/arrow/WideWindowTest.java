package dev.fletch.format.arrow;

import static dev.fletch.expression.Expression.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.execution.OrderedReader;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Resources;
import dev.fletch.execution.Tuning;
import dev.fletch.expression.Expression;
import dev.fletch.interop.ArrowVectors;
import dev.fletch.source.ScanRequest;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A filter keeps nothing for long and then every row, and those take far more than is stored. */
class WideWindowTest {
  private static final int ROWS = 100_000;
  private static final int TAIL = 4000;
  private static final String LONG = "x".repeat(4000);
  private static final Field KEY = new Field("key", DataType.BIGINT);
  private static final Schema IDS = Schema.of(KEY, new Field("text", DataType.INTEGER));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {RecordHeader.PLAIN, CompressionType.ZSTD})
  void aDictionaryWithANullIsLookedUpABatchAtATime(int codec) throws IOException {
    try (ArrowStreams stream = encoded()) {
      stream.dictionary(0, false, "short", LONG, null);
      stream.batch(IDS, rows(0, ROWS, WideWindowTest::id), codec);

      assertTailIsFound(stream);
    }
  }

  @Test
  void theDictionariesOfAStreamAreNotAllHeldAtOnce() throws IOException {
    try (ArrowStreams stream = encoded()) {
      stream.dictionary(0, false, "short", LONG, "y".repeat(300_000));
      for (int from = 0; from < ROWS; from += 400) {
        stream.dictionary(0, true, "more");
        stream.batch(IDS, rows(from, from + 400, WideWindowTest::id), RecordHeader.PLAIN);
      }

      assertTailIsFound(stream);
    }
  }

  @Test
  void longTextsAtTheEndOfABatchAreCopiedABatchAtATime() throws IOException {
    Schema schema = Schema.of(KEY, new Field("text", DataType.TEXT));
    try (ArrowStreams stream = new ArrowStreams(ArrowVectors.toArrow(schema))) {
      stream.batch(schema, rows(0, ROWS, row -> id(row) == 1 ? LONG : ""), RecordHeader.PLAIN);

      assertTailIsFound(stream);
    }
  }

  private static int id(int row) {
    return row < ROWS - TAIL ? 0 : 1;
  }

  private static List<List<Object>> rows(int from, int to, IntFunction<Object> text) {
    return IntStream.range(from, to).mapToObj(i -> List.of((long) i, text.apply(i))).toList();
  }

  private static ArrowStreams encoded() throws IOException {
    DictionaryEncoding ids = new DictionaryEncoding(0, false, new ArrowType.Int(32, true));
    var text =
        new org.apache.arrow.vector.types.pojo.Field(
            "text", new FieldType(true, ArrowType.Utf8.INSTANCE, ids), List.of());
    var key = ArrowVectors.toArrow(IDS).getFields().get(0);
    return new ArrowStreams(new org.apache.arrow.vector.types.pojo.Schema(List.of(key, text)));
  }

  private void assertTailIsFound(ArrowStreams stream) throws IOException {
    Path file = stream.save(folder.resolve("t.arrows"));
    Expression late = field("key").ge(ROWS - TAIL);
    Expression isLong = field("text").startsWith("x");
    Resources small =
        Resources.defaults()
            .withThreads(1)
            .withMemoryLimit(6 << 20)
            .withTuning(new Tuning(32, true, false, false, false));
    for (List<Expression> tests : List.of(List.of(late), List.of(isLong), List.of(late, isLong))) {
      ScanRequest request = ScanRequest.of(IDS.names()).withConjuncts(tests);
      long key = ROWS - TAIL;
      try (QueryContext context = new QueryContext(small);
          BatchReader reader =
              new OrderedReader(new ArrowSource(file).scan(request, context), context)) {
        for (Batch next = reader.next(); next != null; next = reader.next()) {
          try (Batch batch = next) {
            for (List<Object> row : batch.toRows()) {
              assertThat(row).isEqualTo(List.of(key++, LONG));
            }
          }
        }
      }
      assertThat(key).isEqualTo(ROWS);
    }
  }
}
