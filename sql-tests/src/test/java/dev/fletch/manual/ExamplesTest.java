package dev.fletch.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fletch.harness.Project;
import dev.fletch.shell.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's examples, as they are printed, on a copy of {@code src/example}. */
class ExamplesTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String PROGRAM =
      """
      import static dev.fletch.expression.Expression.field;
      import dev.fletch.audit.*;
      import dev.fletch.batch.*;
      import dev.fletch.format.arrow.*;
      import dev.fletch.index.*;
      import dev.fletch.pipeline.*;
      import dev.fletch.processor.*;
      import dev.fletch.selection.*;
      import java.nio.file.Path;
      import java.util.*;

      public class Example {
        public static void run(Path checkout, java.io.PrintStream out) {
          %s
        }
      }
      """;

  @TempDir Path checkout;

  @BeforeEach
  void copyTheExampleFolder() throws IOException {
    Path copy = Files.createDirectories(checkout.resolve("src/example"));
    try (Stream<Path> files = Files.list(Project.root().resolve("src/example"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
  }

  @Test
  void theFirstQueryPrintsWhatTheReadmeShows() throws IOException, InterruptedException {
    Matcher example = find("README.md", " {4}\\./fletch (\\S+) -e \"(.*)\"\\R\\R((?: {4}.*\\R)+)");
    Process shell =
        new ProcessBuilder(
                Project.java(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                CLASS_PATH,
                Shell.class.getName(),
                example.group(1),
                "-e",
                example.group(2))
            .directory(checkout.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    shell.getOutputStream().close();

    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactlyElementsOf(example.group(3).lines().map(String::strip).toList());
    assertThat(shell.waitFor()).isZero();
  }

  @Test
  void theSqlOfTheAuditPageRemovesTwoTripsAndShowsThem() throws IOException, SQLException {
    assertThat(runSql("docs/audit.md"))
        .containsExactly("20", "2", "delete-1|fare > 25|18|2", "delete-1|9", "delete-1|16", "18");
    assertThat(checkout.resolve("src/example/.fletch/exports/clean.parquet")).isNotEmptyFile();
  }

  @Test
  void theSqlOfTheIndexPageRuns() throws IOException, SQLException {
    assertThat(runSql("docs/indexes.md")).containsExactly("0", "0", "0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"docs/java-api.md", "docs/audit.md", "docs/indexes.md"})
  void theJavaOfAPagePrintsWhatThePageShows(String page)
      throws IOException, ReflectiveOperationException {
    // A test can change neither its working directory nor, safely, its standard output.
    String body =
        block(page, "java").replace("Path.of(", "checkout.resolve(").replace("System.out", "out");
    Path source = Files.writeString(checkout.resolve("Example.java"), PROGRAM.formatted(body));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                printed,
                printed,
                "-proc:none",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-cp",
                CLASS_PATH,
                source.toString());
    assertThat(status).as(printed.toString(UTF_8)).isZero();

    printed.reset();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {checkout.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Example")
          .getMethod("run", Path.class, PrintStream.class)
          .invoke(null, checkout, new PrintStream(printed, true, UTF_8));
    }
    assertThat(printed.toString(UTF_8)).isEqualToNormalizingNewlines(block(page, "text"));
  }

  /** Each statement's update count, or its rows. */
  private List<String> runSql(String page) throws IOException, SQLException {
    List<String> lines = new ArrayList<>();
    try (Connection connection =
            DriverManager.getConnection("jdbc:fletch:" + checkout.resolve("src/example"));
        Statement statement = connection.createStatement()) {
      for (String sql : block(page, "sql").split(";\\R")) {
        if (statement.execute(sql)) {
          addRows(statement.getResultSet(), lines);
        } else {
          lines.add(String.valueOf(statement.getUpdateCount()));
        }
      }
    }
    return lines;
  }

  private static void addRows(ResultSet rows, List<String> lines) throws SQLException {
    while (rows.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
        row.add(rows.getString(column));
      }
      lines.add(row.toString());
    }
  }

  private static String block(String page, String language) throws IOException {
    return find(page, "(?s)```" + language + "\\R(.*?)```").group(1);
  }

  private static Matcher find(String page, String pattern) throws IOException {
    Matcher matcher =
        Pattern.compile(pattern).matcher(Files.readString(Project.root().resolve(page)));
    assertThat(matcher.find()).as(page + " has an example like " + pattern).isTrue();
    return matcher;
  }
}
