package dev.fletch.store.union;

import static dev.fletch.expression.Expression.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fletch.expression.Expression;
import dev.fletch.format.Formats;
import dev.fletch.format.Options;
import dev.fletch.format.text.input.ReadSizes;
import dev.fletch.index.IndexKind;
import dev.fletch.pipeline.Pipeline;
import dev.fletch.processor.FilterRows;
import dev.fletch.processor.SelectColumns;
import dev.fletch.selection.Table;
import dev.fletch.source.Source;
import dev.fletch.store.folder.LocatedFiles;
import dev.fletch.store.table.FileOpener;
import dev.fletch.store.table.SchemaObject;
import dev.fletch.testing.Results;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table of a small file and of a large one, whose samples miss its one odd row. */
class SampledFileTest {
  private static final String USUAL =
      "{'id':0,'price':1.5,'code':1,'day':'2020-01-02','s':{'a':1},'pad':'%s'}\n";
  private static final String ODD =
      "{'id':1,'price':1.255,'code':'007','day':'2020-01-02T03:04:05+02:00','s':{'a':2,'b':3},'late':9,'rare':5}\n";
  private static final String SMALL =
      "{'id':2,'price':1.25,'code':0.5,'day':'2020-01-02 03:04:05','s':{'a':'x'},'late':8,'rare':null}\n";

  @TempDir private static Path folder;

  @BeforeAll
  static void writeFiles() throws IOException {
    Path large = Files.createDirectory(folder.resolve("t")).resolve("large.jsonl");
    String usual = USUAL.replace('\'', '"').formatted("x".repeat(4000));
    long rows = ReadSizes.DEFAULT.whole() / usual.length() + 1;
    try (Writer output = Files.newBufferedWriter(large)) {
      for (long row = 0; row < rows; row++) {
        output.write(usual);
        output.write(row == rows / 2 ? ODD.replace('\'', '"') : "");
      }
    }
    Files.writeString(folder.resolve("t/small.jsonl"), SMALL.replace('\'', '"'));
    assertThat(Formats.open(large).schema().names()).doesNotContain("late");
  }

  @ParameterizedTest
  @CsvSource({"price, 1.255", "code, 007", "day, +02:00", "s, 'b'"})
  void aValueThatTheTablesTypeWouldChangeIsAnError(String column, String value) {
    assertThatThrownBy(() -> read(table(), field("id").eq(1), column))
        .hasMessageContainingAll("t/large.jsonl", "'" + column + "'", value);
  }

  @Test
  void aDeclaredTypeRoundsEvenIfItIsTheDetectedOne() {
    Field id = new Field("id", DataType.BIGINT);
    Field late = new Field("late", DataType.INTEGER);
    Source declared = table(id, new Field("price", DataType.decimal(18, 1)), late);

    assertThat(read(declared, field("late").eq(9), "price")).isEqualTo("[[1.3]]");
  }

  @Test
  void aKeyOfAnotherFileIsFound() {
    assertThat(read(table(), field("late").eq(9), "id")).isEqualTo("[[1]]");
    assertThat(read(table(), field("late").isValid(), "late")).isEqualTo("[[9], [8]]");
    assertThat(read(table(), field("rare").isValid(), "rare")).isEqualTo("[[5]]");
  }

  @Test
  void anIndexNeitherRoundsNorMissesAKey(@TempDir Path workspace) {
    Table table = Table.open(folder.resolve("t"), workspace);
    table.createIndex("late", IndexKind.BITMAP);

    assertThat(table.count(field("late").eq(9))).isEqualTo(1);
    assertThat(table.count(field("late").isValid())).isEqualTo(2);
    assertThatThrownBy(() -> table.createIndex("price", IndexKind.BITMAP))
        .hasMessageContaining("1.255");
  }

  private static Source table(Field... declared) {
    return LocatedFiles.exact(folder, "t", Options.NONE)
        .table("t", SchemaObject.Origin.FILES, FileOpener.PLAIN, List.of(declared))
        .source();
  }

  private static String read(Source table, Expression where, String column) {
    return Results.of(
            Pipeline.from(table).then(FilterRows.where(where)).then(new SelectColumns(column)))
        .toString();
  }
}
