package dev.fletch.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JarTest {
  private static final String JAR = "../target/fletch-spark.jar";
  private static final Pattern RELOCATED =
      Pattern.compile("dev/fletch/spark/shaded/(\\w+/\\w+/\\w+).*");
  private static final Pattern NOTICED = Pattern.compile("(?m)^  \\S.*?  ([a-z]+(?:\\.[a-z]+)+)");

  @Test
  void nothingCanCollideWithSparkOrTheDriver() throws IOException {
    String allowed =
        "dev/fletch/(?!jdbc/|shell/|shaded/).*"
            + "|META-INF/(MANIFEST.MF|licenses/.*|services/(dev.fletch|org.apache.spark).*)";

    assertThat(files()).isNotEmpty().filteredOn(name -> !name.matches(allowed)).isEmpty();
  }

  @Test
  void theNoticesNameExactlyWhatIsBundled() throws IOException {
    List<String> bundled =
        files().stream()
            .map(RELOCATED::matcher)
            .filter(Matcher::matches)
            .map(match -> match.group(1).replace('/', '.'))
            .distinct()
            .toList();
    List<String> noticed;
    try (JarFile jar = new JarFile(JAR)) {
      byte[] text =
          jar.getInputStream(jar.getEntry("META-INF/licenses/THIRD-PARTY.txt")).readAllBytes();
      noticed =
          NOTICED
              .matcher(new String(text, StandardCharsets.UTF_8))
              .results()
              .map(match -> match.group(1))
              .toList();
    }

    assertThat(bundled).isNotEmpty().allMatch(name -> noticed.stream().anyMatch(name::startsWith));
    assertThat(noticed)
        .allMatch(prefix -> bundled.stream().anyMatch(name -> name.startsWith(prefix)));
    assertThat(files())
        .contains("META-INF/licenses/LICENSE", "META-INF/licenses/arrow-vector/NOTICE");
  }

  private static List<String> files() throws IOException {
    try (JarFile jar = new JarFile(JAR)) {
      return jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName).toList();
    }
  }
}
