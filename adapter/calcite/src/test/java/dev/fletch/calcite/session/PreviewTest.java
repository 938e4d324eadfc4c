package dev.fletch.calcite.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.calcite.api.Prepared;
import dev.fletch.calcite.api.Result;
import dev.fletch.error.CodedError;
import dev.fletch.execution.QueryContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A preview has the outcome that the parser and the planner give to its text. */
class PreviewTest {
  private Client client;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("Two Words.csv"), "a,b\n1,x\n2,y\n");
    Files.writeString(folder.resolve("order.jsonl"), "{\"p\": {\"l\": [1, 2]}}\n");
    Files.writeString(folder.resolve("where.csv"), "a\n1\n");
    Files.writeString(folder.resolve("empty.csv"), "");
    Path parts = Files.createDirectories(folder.resolve("parts/year=2024"));
    Files.writeString(parts.resolve("one.csv"), "a\n1\n");
    client = new Client(folder).withTable();
    client.run("create view v as select id from t where paid");
  }

  @AfterEach
  void close() {
    client.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from t",
        " SELECT *\nFROM Main.T\nLIMIT 2;\n",
        "select x.* from fletch.main.t x",
        "select t.* from \"main\".\"t\" as t limit 501",
        "select * from \"two words\" limit 1",
        "select * from order",
        "select * from parts",
        "select * from information_schema.tables",
        "select * from v",
        "select * from empty",
        "select * from absent",
        "select * from other.t",
        "select * from other.main.t"
      })
  void isRecognised(String sql) {
    assertThat(Preview.of(sql)).isNotNull();
    assertThat(outcome(context -> client.session().parse(sql, context)))
        .isEqualTo(outcome(context -> client.session().prepare(sql, context)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from t limit 0",
        "select * from t limit 1 offset 1",
        "select * from t limit",
        "select * from t limit 99999999999999999999",
        "select x.* from t",
        "select x.* from t y",
        "select on.* from t on",
        "select * from where",
        "select * from t; select 1",
        "select * from t where paid",
        "select * from \"a\"\"b\"",
        "select * from \"order.jsonl\"",
        "select * from a.b.c.d"
      })
  void isLeftToTheParser(String sql) {
    assertThat(Preview.of(sql)).isNull();
  }

  /** The schema and the rows, or the error. */
  private List<Object> outcome(Function<QueryContext, Prepared> prepare) {
    try (QueryContext context = client.newContext()) {
      Result.Rows rows = (Result.Rows) prepare.apply(context).execute(List.of(), context);
      List<Object> all = new ArrayList<>(List.of(rows.schema()));
      try (BatchReader reader = rows.reader()) {
        for (Batch next = reader.next(); next != null; next = reader.next()) {
          try (Batch batch = next) {
            all.addAll(batch.toRows());
          }
        }
      }
      return all;
    } catch (RuntimeException e) {
      return List.of(((CodedError) e).code(), e.getMessage());
    }
  }
}
