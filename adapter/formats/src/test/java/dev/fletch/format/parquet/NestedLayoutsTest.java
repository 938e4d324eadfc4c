package dev.fletch.format.parquet;

import static dev.fletch.format.parquet.HandmadeFile.ints;
import static dev.fletch.format.parquet.HandmadeFile.levels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fletch.expression.Expression;
import dev.fletch.source.ScanRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The layouts that lists and maps have had, and rows that cross pages. */
class NestedLayoutsTest {
  @TempDir Path folder;

  @Test
  void aRepeatedValueWithoutAnnotationIsAList() {
    assertThat(
            text(
                new HandmadeFile(3, "repeated int32 n")
                    .plain(4, levels("0100"), levels("1101"), ints(1, 2, 3))))
        .isEqualTo("[[1, 2], [], [3]]");
  }

  @Test
  void aListOfTwoLevels() {
    HandmadeFile file =
        new HandmadeFile(3, "optional group1 l LIST", "repeated int32 element")
            .plain(4, levels("0100"), levels("2201"), ints(1, 2));

    assertThat(text(file)).isEqualTo("[[1, 2], null, []]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"array", "l_tuple", "bag"})
  void theRepeatedGroupIsTheElementOnlyUnderItsOldNames(String name) {
    HandmadeFile file =
        new HandmadeFile(1, "required group1 l LIST", "repeated group1 " + name, "required int32 n")
            .plain(2, levels("01"), levels("11"), ints(1, 2));

    assertThat(text(file)).isEqualTo(name.equals("bag") ? "[[1, 2]]" : "[[{n=1}, {n=2}]]");
  }

  @Test
  void aRepeatedGroupOfSeveralFieldsIsTheElement() {
    HandmadeFile file =
        new HandmadeFile(
                1,
                "required group1 l LIST",
                "repeated group2 element",
                "required int32 a",
                "optional int32 b")
            .plain(2, levels("01"), levels("11"), ints(1, 2))
            .nextColumn()
            .plain(2, levels("01"), levels("12"), ints(3));

    assertThat(text(file)).isEqualTo("[[{a=1, b=null}, {a=2, b=3}]]");
  }

  @Test
  void listsOfListsInTwoLevels() {
    HandmadeFile file =
        new HandmadeFile(
                1, "required group1 l LIST", "repeated group1 array LIST", "repeated int32 array")
            .plain(4, levels("0211"), levels("2212"), ints(1, 2, 3));

    assertThat(text(file)).isEqualTo("[[[1, 2], [], [3]]]");
  }

  @Test
  void aMapUnderTheOldAnnotationOrWithoutValues() {
    HandmadeFile old =
        new HandmadeFile(
                1,
                "required group1 m MAP_KEY_VALUE",
                "repeated group2 map",
                "required int32 k",
                "required int32 v")
            .plain(2, levels("01"), levels("11"), ints(1, 2))
            .nextColumn()
            .plain(2, levels("01"), levels("11"), ints(10, 20));
    HandmadeFile set =
        new HandmadeFile(
                1, "required group1 m MAP", "repeated group1 map MAP_KEY_VALUE", "required int32 k")
            .plain(1, levels("0"), levels("1"), ints(1));

    assertThat(text(old)).isEqualTo("[{1=10, 2=20}]");
    assertThat(text(set)).isEqualTo("[{1=null}]");
  }

  @Test
  void aRowMayGoOnOverSeveralPages() {
    Path file =
        new HandmadeFile(4, "repeated int32 n", "required int32 id")
            .plain(2, levels("00"), levels("11"), ints(1, 2))
            .plain(1, levels("1"), levels("1"), ints(3))
            .plain(3, levels("100"), levels("101"), ints(4, 5))
            .plain(1, levels("1"), levels("1"), ints(6))
            .nextColumn()
            .plain(4, ints(0, 1, 2, 3))
            .writeIn(folder);
    List<List<Integer>> lists = List.of(List.of(1), List.of(2, 3, 4), List.of(), List.of(5, 6));

    // The first round finds the pages, and the second goes by what it remembered.
    for (int id : new int[] {1, 3, 0, 2, 3, 1}) {
      assertThat(Tables.scan(file, Tables.where(Expression.field("id").eq(id), "n")))
          .containsExactly(List.of(lists.get(id)));
    }
    assertThat(Tables.column(file)).isEqualTo(lists);
  }

  @Test
  void aMemberOfAnUnknownTypeFailsOnlyTheScansThatUseIt() {
    Path file =
        new HandmadeFile(1, "required group2 s", "required fixed1 v DECIMAL", "required int32 w")
            .footer(footer -> footer.getSchema().get(2).setPrecision(76))
            .plain(1, 0)
            .nextColumn()
            .plain(1, ints(3))
            .writeIn(folder);
    ScanRequest request =
        ScanRequest.of(List.of("s")).withMembers(Map.of("s", Set.of(List.of("w"))));

    assertThat(Tables.scan(file, request)).hasToString("[[{v=null, w=3}]]");
    assertThatThrownBy(() -> Tables.read(file)).hasMessageContainingAll("'s'", "DECIMAL(76, 0)");
  }

  @Test
  void repeatedNamesAreNumbered() {
    Path file =
        new HandmadeFile(0, "required int32 a", "required int32 a", "required int32 a_1")
            .writeIn(folder);

    assertThat(new ParquetSource(file).schema().names()).containsExactly("a", "a_2", "a_1");
  }

  private String text(HandmadeFile file) {
    return Tables.column(file.writeIn(folder)).toString();
  }
}
