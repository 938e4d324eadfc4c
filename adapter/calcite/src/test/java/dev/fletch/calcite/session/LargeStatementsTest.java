package dev.fletch.calcite.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeStatementsTest extends WithTable {
  @Test
  void anInListTakesFiftyThousandValues() {
    assertThat(client.run("select id from t where id in (" + series(50_000, "", ", ") + ")"))
        .containsExactly(3);
  }

  @Test
  void aChainTakesTwoThousandAlternatives() {
    assertThat(client.run("select id from t where " + series(2_000, "id = ", " or ")))
        .containsExactly(3);
    assertThat(
            client.run(
                "select id from t where "
                    + "(".repeat(2_000)
                    + "false or "
                    + series(2_000, "id = ", ") or ")
                    + ")"))
        .containsExactly(3);
  }

  @Test
  void theDeepestExpressionRunsOnAnOrdinaryStack() throws Exception {
    FutureTask<List<Object>> task =
        new FutureTask<>(
            () -> client.run("select " + "id + ".repeat(990) + "id from t where id = 2"));
    new Thread(null, task, "caller", 1 << 20).start();
    assertThat(task.get()).containsExactly(1982);
  }

  @Test
  void aStatementPastALimitIsRefused() {
    assertRefused("select '" + "x".repeat(8_000_000) + "'", "8000000");
    assertRefused("select " + "(".repeat(5_001) + "1" + ")".repeat(5_001), "5000 levels");
    assertRefused("select " + "1 + ".repeat(20_001) + "1", "20000 operators");
    assertRefused("select " + "1 + ".repeat(1_001) + "1", "1000 operations");
    assertRefused(
        "select " + "(".repeat(40) + "true" + " between true and true)".repeat(40),
        "1000000 values");
    assertRefused("select 1 from " + series(257, "t t", ", "), "256 tables");
    assertRefused("select 1 from t group by cube (" + series(13, "id + ", ", ") + ")", "12 keys");
  }

  private void assertRefused(String sql, String limit) {
    assertThatThrownBy(() -> client.run(sql))
        .isInstanceOfSatisfying(
            FletchException.class,
            error -> assertThat(error.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED))
        .hasMessageContaining(limit);
  }

  /** The numbers from 3 on, each after a prefix. */
  private static String series(int count, String prefix, String separator) {
    return IntStream.range(3, 3 + count)
        .mapToObj(i -> prefix + i)
        .collect(Collectors.joining(separator));
  }
}
