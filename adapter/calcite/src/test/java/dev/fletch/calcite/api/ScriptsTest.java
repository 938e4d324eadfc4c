package dev.fletch.calcite.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScriptsTest {
  @Test
  void cutsAtSemicolonsOutsideQuotesAndComments() {
    assertThat(
            Scripts.split(
                "select ';', \"a;\"\"b\" -- c;\n; select /* ; */ E'\\';' ;select 'it''s;'"))
        .containsExactly(
            "select ';', \"a;\"\"b\" -- c;", "select /* ; */ E'\\';'", "select 'it''s;'");
  }

  @Test
  void leavesOutPiecesWithoutAStatement() {
    assertThat(Scripts.split("\uFEFF;; -- only a comment\r\n; /* another */")).isEmpty();
  }

  @Test
  void keepsWhatIsNotClosedForTheParserToReport() {
    assertThat(Scripts.split("select 1; select 'a; b")).containsExactly("select 1", "select 'a; b");
    assertThat(Scripts.split("select 1; /* a; b")).containsExactly("select 1", "/* a; b");
  }
}
