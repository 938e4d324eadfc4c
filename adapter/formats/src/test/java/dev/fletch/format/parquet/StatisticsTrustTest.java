package dev.fletch.format.parquet;

import static dev.fletch.expression.Expression.field;
import static dev.fletch.format.parquet.HandmadeFile.bytes;
import static dev.fletch.format.parquet.HandmadeFile.ints;
import static dev.fletch.format.parquet.HandmadeFile.levels;
import static dev.fletch.format.parquet.HandmadeFile.longs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.expression.Expression;
import dev.fletch.source.Bounds;
import dev.fletch.source.Source;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.TypeDefinedOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statistics that would lose rows if they were believed. */
class StatisticsTrustTest {
  @TempDir Path folder;

  @Test
  void aNanMayLieAboveTheMaximum() {
    byte[] four = longs(Double.doubleToLongBits(4));
    byte[] nan = longs(Double.doubleToLongBits(Double.NaN));
    HandmadeFile file = new HandmadeFile(2, "required double x").plain(2, four, nan);

    assertThat(rows(file, current(four, four), field("x").ne(4)))
        .containsExactly(List.of(Double.NaN));
    assertThat(rows(file, current(nan, nan), field("x").lt(5))).containsExactly(List.of(4.0));
    assertThat(bounds(file, current(four, four).setNan_count(0)).max()).isEqualTo(4.0);
  }

  @Test
  void oldWritersComparedBytesAndUnsignedNumbersAsSigned() {
    HandmadeFile text =
        new HandmadeFile(3, "required byte_array s UTF8")
            .plain(3, ints(1), "a", ints(1), "b", ints(2), "é");
    HandmadeFile unsigned = new HandmadeFile(2, "required int32 n UINT_32").plain(2, ints(-1, 1));

    assertThat(
            rows(text, new Statistics().setMin(bytes("é")).setMax(bytes("b")), field("s").eq("a")))
        .hasSize(1);
    assertThat(bounds(text, new Statistics().setMin(bytes("a")).setMax(bytes("b"))).max()).isNull();
    assertThat(rows(unsigned, new Statistics().setMin(ints(-1)).setMax(ints(1)), field("n").gt(5)))
        .hasSize(1);
  }

  @Test
  void boundsOfTextNeedTheColumnsOrder() {
    HandmadeFile file = new HandmadeFile(1, "required byte_array s UTF8").plain(1, ints(1), "b");

    assertThat(bounds(file, current(bytes("a"), bytes("c"))))
        .isEqualTo(new Bounds("a", "c", false, true));
    assertThat(
            new ParquetSource(file.footer(footer -> footer.unsetColumn_orders()).writeIn(folder))
                .statistics()
                .bounds())
        .containsEntry("s", new Bounds(null, null, false, true));
  }

  @Test
  void aBoundThatIsCutInsideACharacter() {
    HandmadeFile file =
        new HandmadeFile(2, "required byte_array s UTF8").plain(2, ints(3), "aé", ints(5), "b😀");
    Statistics cut = current(bytes("a", 0xc3), bytes("b", 0xf0, 0xa0));

    assertThat(rows(file, cut, field("s").isIn("aé", "b😀"))).hasSize(2);
    assertThat(rows(file, cut, field("s").eq("b😀"))).hasSize(1);
    assertThat(rows(file, cut, field("s").eq("aé"))).hasSize(1);
  }

  @Test
  void anAbsentCountOfNullsIsNotZero() {
    HandmadeFile file = new HandmadeFile(2, "optional int32 n").plain(2, levels("01"), ints(1));

    assertThat(rows(file, current(ints(1), ints(1)), field("n").isNull())).hasSize(1);
  }

  @Test
  void theOldCppLibraryMisorderedDecimals() {
    HandmadeFile file =
        new HandmadeFile(2, "required fixed2 d DECIMAL")
            .plain(2, 0, 0x80, 0, 1)
            .footer(
                footer ->
                    footer
                        .setCreated_by("parquet-cpp version 1.5.1")
                        .getSchema()
                        .get(1)
                        .setPrecision(4));

    assertThat(bounds(file, current(bytes(0, 1), bytes(0, 1))).max()).isNull();
  }

  @Test
  void longTextIsCutToBoundsThatStillHold() {
    List<String> values =
        List.of("é".repeat(50), "a" + "😀".repeat(30), "\u007f".repeat(80), "ÿ".repeat(40));
    for (String value : values) {
      Path file =
          Tables.write(
              folder.resolve(values.indexOf(value) + ".parquet"),
              Schema.of(new Field("s", DataType.TEXT)),
              List.of(List.of(value)));

      assertThat(Tables.scan(file, Tables.where(field("s").eq(value), "s"))).hasSize(1);
      assertThat(Duck.query("from " + Duck.quoted(file) + " where s = " + Duck.quoted(value)))
          .hasSize(1);
    }
  }

  private static Statistics current(byte[] min, byte[] max) {
    return new Statistics().setMin_value(min).setMax_value(max);
  }

  private Source source(HandmadeFile file, Statistics statistics) {
    return new ParquetSource(
        file.column(column -> column.setStatistics(statistics))
            .footer(
                footer ->
                    footer.setColumn_orders(
                        List.of(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))))
            .writeIn(folder));
  }

  private Bounds bounds(HandmadeFile file, Statistics statistics) {
    return source(file, statistics).statistics().bounds().values().iterator().next();
  }

  private List<List<Object>> rows(HandmadeFile file, Statistics statistics, Expression condition) {
    Source source = source(file, statistics);
    return Tables.scan(
        source, Tables.where(condition, source.schema().field(0).name()), Tables.tuned(""));
  }
}
