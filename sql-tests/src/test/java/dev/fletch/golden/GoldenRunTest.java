package dev.fletch.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the runner itself can fail. */
class GoldenRunTest {
  private static final List<String> SCRIPT =
      List.of("-- file: t.arrow", "--| n INTEGER", "--| 2", "--| 1", "select n", "from t;");

  @TempDir Path folder;

  @Test
  void reportsAWrongOutcomeAndRewritesItAlone() throws IOException, SQLException {
    try (GoldenRun run = new GoldenRun(folder, Mode.DEFAULT)) {
      run.run(GoldenFile.parse(scriptWith("--> n INTEGER", "--> 1")));
      assertThat(run.misses()).singleElement().asString().startsWith("line 5: select n");
      assertThat(run.rewritten()).isEqualTo(scriptWith("--> n INTEGER", "--> 1", "--> 2"));
    }
  }

  @Test
  void onlyTheOutermostOrderByFixesTheOrder() {
    assertThat(Outcome.isOrdered("select (1) from t order by f(')')")).isTrue();
    assertThat(Outcome.isOrdered("select 'order by', rank() over (order by f(x)) from t"))
        .isFalse();
  }

  private static List<String> scriptWith(String... outcome) {
    return Stream.concat(SCRIPT.stream(), Stream.of(outcome)).toList();
  }
}
