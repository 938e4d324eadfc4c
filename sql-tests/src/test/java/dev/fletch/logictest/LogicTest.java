package dev.fletch.logictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs a sample from each of the corpus's families of files, but for {@code evidence}, which tests
 * SQLite's own statements. {@code -Dfletch.logicFiles} and {@code -Dfletch.logicQueries} enlarge
 * it.
 */
class LogicTest {
  private static final int FILES_PER_FAMILY = Integer.getInteger("fletch.logicFiles", 1);
  private static final int QUERIES_PER_FILE = Integer.getInteger("fletch.logicQueries", 25);

  private final Random random = new Random(Long.getLong("fletch.seed", 1));
  private final List<String> misses = new ArrayList<>();
  private int queries;

  @TempDir Path folder;

  @Test
  void atMostOneQueryInAThousandMisses() throws IOException, SQLException {
    JarFile corpus =
        ((JarURLConnection) getClass().getResource("/test/select1.test").openConnection())
            .getJarFile();
    Map<String, List<JarEntry>> families =
        corpus.stream()
            .filter(
                entry -> entry.getName().endsWith(".test") && !entry.getName().contains("evidence"))
            .sorted(Comparator.comparing(JarEntry::getName))
            .collect(
                Collectors.groupingBy(
                    entry -> entry.getName().replaceAll("(/[0-9]+)?/slt_.*", ""),
                    TreeMap::new,
                    Collectors.toList()));
    for (List<JarEntry> family : families.values()) {
      Collections.shuffle(family, random);
      for (JarEntry file : family.subList(0, Math.min(FILES_PER_FAMILY, family.size()))) {
        try (InputStream text = corpus.getInputStream(file)) {
          run(
              file.getName(),
              Script.parse(new String(text.readAllBytes(), StandardCharsets.UTF_8)));
        }
      }
    }

    System.out.println(queries - misses.size() + " of " + queries + " right");
    misses.forEach(System.out::println);
    assertThat(queries).isGreaterThan(10 * QUERIES_PER_FILE);
    assertThat(misses).hasSizeLessThanOrEqualTo(queries / 1000);
  }

  private void run(String name, Script script) throws IOException, SQLException {
    double share =
        QUERIES_PER_FILE
            / (double) script.entries().stream().filter(Script.Query.class::isInstance).count();
    try (Connection fletch =
            DriverManager.getConnection(
                "jdbc:fletch:" + Files.createTempDirectory(folder, "script"));
        Tables tables = new Tables(fletch)) {
      for (Script.Entry entry : script.entries()) {
        if (entry instanceof Script.Change change) {
          tables.change(change.sql());
        } else if (entry instanceof Script.Query query && random.nextDouble() < share) {
          tables.publish();
          queries++;
          check(fletch, query)
              .ifPresent(
                  miss -> misses.add(name + ": " + query.sql().replace('\n', ' ') + " => " + miss));
        }
      }
    }
  }

  private static Optional<String> check(Connection fletch, Script.Query query) {
    try (Statement statement = fletch.createStatement()) {
      List<String> answer = Answers.print(statement.executeQuery(query.sql()), query);
      return answer.equals(query.expected())
          ? Optional.empty()
          : Optional.of(answer + " in place of " + query.expected());
    } catch (SQLException e) {
      return Optional.of(e.getSQLState() + " " + e.getMessage());
    }
  }
}
