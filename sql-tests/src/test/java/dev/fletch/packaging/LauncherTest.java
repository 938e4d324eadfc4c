package dev.fletch.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.harness.BuiltJar;
import dev.fletch.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./fletch} as a user does: through a link, from another folder, with no terminal. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String EXAMPLE = Project.root().resolve("src/example").toString();

  @TempDir Path folder;

  private record Run(int status, String out, String err) {}

  @BeforeAll
  static void requireTheJar() {
    assertThat(BuiltJar.path()).exists();
  }

  /** Runs a command of the shell {@code sh}, in which {@code ./link} is the launcher. */
  private Run run(String command) throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), Project.root().resolve("fletch"));
    Files.writeString(folder.resolve("_command"), command);
    ProcessBuilder builder =
        new ProcessBuilder("sh", "_command")
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("_out").toFile())
            .redirectError(folder.resolve("_err").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME", System.getProperty("java.home"), "LC_ALL", "C", "EXAMPLE", EXAMPLE));
    Process process = builder.start();
    process.getOutputStream().close();
    int status = process.onExit().join().exitValue();
    Files.delete(folder.resolve("link"));
    return new Run(
        status, Files.readString(folder.resolve("_out")), Files.readString(folder.resolve("_err")));
  }

  @Test
  void printsRowsAndNothingElse() throws IOException {
    assertThat(
            run(
                "./link \"$EXAMPLE\" --format csv -e \"select city from trips where city = 'Malmö' limit 1\""))
        .isEqualTo(new Run(0, "city\nMalmö\n", ""));
  }

  @Test
  void anErrorSetsTheStatus() throws IOException {
    Run run = run("./link \"$EXAMPLE\" -e 'select nope from trips'");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith("Error: ").contains("nope");
  }

  @Test
  void standardInputMayHoldSqlLineCommands() throws IOException {
    Run run = run("printf '!columns trips\\nselect 41 + 1;' | ./link \"$EXAMPLE\"");
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).contains("COLUMN_NAME", "fare", "42");
  }

  @Test
  void copyWritesToTheCurrentDirectory() throws IOException {
    Run run =
        run("./link \"$EXAMPLE\" -e \"copy (select id from trips where id = 1) to 'one.csv'\"");
    assertThat(run).isEqualTo(new Run(0, "", ""));
    assertThat(Files.readAllLines(folder.resolve("one.csv"))).containsExactly("id", "1");
  }

  @Test
  void stopsQuietlyWhenTheReaderLeaves() throws IOException {
    assertThat(
            run(
                "./link . --format csv -e 'select * from generate_series(1, 1000000000) as t(n)' | head -n 2"))
        .isEqualTo(new Run(0, "n\n1\n", ""));
  }

  @Test
  void aDatabaseGetsItsDriverFromTheClassPathAndItsPasswordFromTheEnvironment()
      throws IOException, SQLException {
    String url = "jdbc:h2:" + folder.resolve("_db");
    try (Connection database = DriverManager.getConnection(url, "me", "open sesame")) {
      database.createStatement().execute("create table t as select 7 as n");
    }
    Files.writeString(
        folder.resolve("model.json"),
        """
        {"schemas": [{"name": "db", "type": "jdbc", "jdbcSchema": "PUBLIC",
          "jdbcUrl": "%s", "jdbcUser": "me", "jdbcPasswordEnv": "DB_PASSWORD"}]}
        """
            .formatted(url));
    String h2 = Project.locationOf(org.h2.Driver.class).toString();

    assertThat(
            run(
                "DB_PASSWORD='open sesame' ./link model=model.json --classpath '"
                    + h2
                    + "' --format csv -e 'select n as n from db.t'"))
        .isEqualTo(new Run(0, "n\n7\n", ""));
  }
}
