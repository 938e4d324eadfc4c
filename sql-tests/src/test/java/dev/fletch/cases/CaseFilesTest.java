package dev.fletch.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fletch.harness.BuiltJar;
import dev.fletch.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs, against the built jar, the case files in the folder {@code shared} beside the checkout. */
class CaseFilesTest {
  @TestFactory
  List<DynamicNode> cases() throws IOException {
    Path folder = Project.root().resolveSibling(System.getProperty("fletch.shared", "shared"));
    assumeTrue(Files.isDirectory(folder), folder + " is absent");
    List<DynamicNode> files = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(folder.toRealPath())) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".cases")).sorted().toList()) {
        Stream<DynamicTest> tests =
            Case.readAll(file).stream()
                .map(each -> dynamicTest(each.title(), () -> check(file, each)));
        files.add(dynamicContainer(file.toString(), tests));
      }
    }
    assumeTrue(!files.isEmpty(), folder + " holds no case file");
    return files;
  }

  private static void check(Path file, Case each) throws SQLException {
    try (Connection connection = BuiltJar.connect(file.resolveSibling("data"))) {
      assertThat(each.miss(connection)).isEmpty();
    }
  }
}
