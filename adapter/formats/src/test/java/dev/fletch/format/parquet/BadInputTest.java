package dev.fletch.format.parquet;

import static dev.fletch.format.parquet.HandmadeFile.bytes;
import static dev.fletch.format.parquet.HandmadeFile.header;
import static dev.fletch.format.parquet.HandmadeFile.ints;
import static dev.fletch.format.parquet.HandmadeFile.levels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fletch.batch.Batch;
import dev.fletch.error.FletchException;
import dev.fletch.execution.Resources;
import dev.fletch.expression.Expression;
import dev.fletch.format.Options;
import dev.fletch.pipeline.Pipeline;
import dev.fletch.source.ScanRequest;
import dev.fletch.source.Source;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import dev.fletch.type.TypeKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  private static final int MUTATIONS = Integer.getInteger("fletch.mutations", 100);

  @TempDir Path folder;

  @Test
  void aFileThatIsCutShortOrNoParquet() throws IOException {
    byte[] whole = Files.readAllBytes(one().writeIn(folder));
    Path file = folder.resolve("cut.parquet");

    for (int size = 0; size < whole.length; size++) {
      assertFails(Files.write(file, Arrays.copyOf(whole, size)), "truncated");
    }
    assertFails(Files.writeString(file, "id,name\n1,a text file\n"), "neither starts nor ends");
  }

  @Test
  void anEncryptedFile() throws IOException {
    assertFails(
        Files.write(folder.resolve("secret.parquet"), bytes("PARE", "????????", ints(8), "PARE")),
        "encrypted");
    assertFails(
        one()
            .footer(
                footer ->
                    footer.setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1()))),
        "encrypted");
  }

  @Test
  void aPageThatFailsItsChecksum() {
    assertFails(
        new HandmadeFile(1, "required int32 n").page(header(1, Encoding.PLAIN).setCrc(5), ints(1)),
        "checksum (column 'n', row group 1)");
  }

  @Test
  void countsThatDisagreeNeverGiveAShorterTable() {
    assertFails(one().footer(footer -> footer.setNum_rows(2)), "rows");
    assertFails(
        one()
            .footer(
                footer ->
                    footer.setNum_rows(1L << 60).getRow_groups().get(0).setNum_rows(1L << 60)),
        "rows");
    assertFails(
        new HandmadeFile(2, "required int32 n")
            .plain(1, ints(1))
            .column(column -> column.setNum_values(2)),
        "rows");
    assertFails(
        new HandmadeFile(2, "repeated int32 n").plain(2, levels("01"), levels("11"), ints(1, 2)),
        "rows");
    assertFails(new HandmadeFile(2, "required int32 n").plain(2, ints(1)), "ends early");
  }

  @Test
  void valuesThatPointOutsideTheirPage() {
    assertFails(
        new HandmadeFile(1, "required int32 n")
            .dictionary(1, ints(7))
            .page(header(1, Encoding.RLE_DICTIONARY), 1, 2, 1),
        "dictionary lacks");
    assertFails(
        new HandmadeFile(1, "required int32 n")
            .dictionary(1, ints(7))
            .page(header(1, Encoding.RLE_DICTIONARY), 32, 2, ints(-1)),
        "dictionary lacks");
    assertFails(
        new HandmadeFile(1, "required int32 n").page(header(1, Encoding.RLE_DICTIONARY), 1, 2, 0),
        "dictionary that is missing");
    assertFails(
        new HandmadeFile(1, "required byte_array s").plain(1, ints(1 << 30), "a"), "ends early");
    assertFails(new HandmadeFile(1, "required byte_array s").plain(1, ints(-4), "a"), "negative");
  }

  @Test
  void aFilterOnIdsChecksThemToo() {
    Path file =
        new HandmadeFile(8, "required int32 n")
            .dictionary(3, ints(7, 8, 9))
            .page(header(8, Encoding.RLE_DICTIONARY), 2, 3, 0, 0b11_00)
            .writeIn(folder);

    assertThatThrownBy(() -> Tables.scan(file, Tables.where(Expression.field("n").eq(7))))
        .hasMessageContaining("dictionary lacks");
  }

  @Test
  void valuesThatTheirTypeCannotHave() {
    assertFails(
        new HandmadeFile(1, "required byte_array s UTF8").plain(1, ints(2), "a", 0xe9),
        "not UTF-8");
    assertFails(
        new HandmadeFile(1, "required int32 n INT_8").plain(1, ints(300)), "range of TINYINT");
  }

  @Test
  void aClaimedSizeIsNotAllocated() {
    assertFails(
        new HandmadeFile(1, "required int32 n")
            .column(column -> column.setCodec(CompressionCodec.SNAPPY))
            .page(header(1, Encoding.PLAIN).setUncompressed_page_size(Integer.MAX_VALUE), ints(1)),
        "impossible size");
  }

  @Test
  void aSchemaThatIsTooDeep() {
    String[] elements = new String[5000];
    Arrays.fill(elements, "optional group1 g");
    elements[elements.length - 1] = "optional int32 n";

    assertFails(new HandmadeFile(0, elements), "100 levels");
  }

  @Test
  void aRewrittenFileIsReadAfresh() {
    Schema numbers = Schema.of(new Field("n", DataType.INTEGER));
    Path file = Tables.write(folder.resolve("t.parquet"), numbers, List.of(List.of(1)));
    Source source = new ParquetSource(file);
    ScanRequest request = ScanRequest.of(source.schema().names());

    Tables.write(file, numbers, List.of(List.of(2), List.of(3)));
    assertThat(Tables.scan(source, request, Tables.tuned("")))
        .containsExactly(List.of(2), List.of(3));

    Tables.write(file, Schema.of(new Field("n", DataType.TEXT)), List.of(List.of("a")));
    assertThatThrownBy(() -> Tables.scan(source, request, Tables.tuned("")))
        .hasMessageContaining("t.parquet changed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uncompressed v1",
        "uncompressed v2",
        "snappy v1",
        "zstd v2",
        "lz4_raw v1",
        "gzip v1",
        "brotli v1",
        "own"
      })
  void aMutatedFileGivesRowsOrAnErrorThatNamesIt(String kind) throws IOException {
    byte[] valid = Files.readAllBytes(sample(kind));
    Random random = new Random(kind.hashCode() + MUTATIONS);
    Resources capped = Tables.tuned("").withThreads(1).withMemoryLimit(256 << 20);
    int failures = 0;
    for (int round = 0; round < MUTATIONS; round++) {
      byte[] mutated = valid.clone();
      for (int i = random.nextInt(3); i >= 0; i--) {
        int place = random.nextInt(mutated.length);
        mutated[place] =
            (byte)
                (random.nextBoolean()
                    ? random.nextInt()
                    : mutated[place] ^ (1 << random.nextInt(8)));
      }
      Source source = new ParquetSource(Files.write(folder.resolve("mutated.parquet"), mutated));
      try {
        assertThat(source.statistics().rowCount()).isLessThanOrEqualTo(60);
        List<String> names =
            source.schema().fields().stream()
                .filter(field -> field.type().kind() != TypeKind.UNSUPPORTED)
                .map(Field::name)
                .toList();
        ScanRequest request = ScanRequest.of(names);
        if (round % 2 == 0
            && source.schema().fields().contains(new Field("few", DataType.INTEGER))) {
          request = request.withConjuncts(List.of(Expression.field("few").eq(2)));
        }
        Tables.forEachBatch(source, request, capped, Batch::toRows);
      } catch (FletchException e) {
        assertThat(e).as("round %d", round).hasMessageContaining("mutated.parquet");
        failures++;
      }
    }
    assertThat(failures).isBetween(MUTATIONS / 5, MUTATIONS - 1);
  }

  private Path sample(String kind) {
    String[] words = kind.equals("own") ? new String[] {"snappy", "v1"} : kind.split(" ", -1);
    Path file =
        Duck.write(
            folder.resolve("sample.parquet"),
            DuckDbFilesTest.EVERY_TYPE.replace("@", "60"),
            "dictionary_size_limit 10, compression " + words[0] + ", parquet_version " + words[1]);
    if (kind.equals("own")) {
      Pipeline.from(new ParquetSource(file))
          .to(new ParquetSink(file, Options.NONE.with("page_rows", "20")));
    }
    return file;
  }

  private static HandmadeFile one() {
    return new HandmadeFile(1, "required int32 n").plain(1, ints(1));
  }

  private void assertFails(HandmadeFile file, String cause) {
    assertFails(file.writeIn(folder), cause);
  }

  private static void assertFails(Path file, String cause) {
    assertThatThrownBy(() -> Tables.read(file))
        .isInstanceOf(FletchException.class)
        .hasMessageContainingAll(file.getFileName().toString(), cause);
  }
}
