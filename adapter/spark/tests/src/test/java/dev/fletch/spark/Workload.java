package dev.fletch.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** One query of the benchmark, in which {@code {a|b}} is a constant that changes between runs. */
record Workload(String name, String template) {
  private static final Pattern CHOICE = Pattern.compile("\\{([^}]*)}");

  static List<Workload> read(String workload) {
    try (InputStream file = Workload.class.getResourceAsStream("/" + workload + ".sql")) {
      return Arrays.stream(
              new String(file.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^-- "))
          .skip(1)
          .map(entry -> entry.split("\n", 2))
          .map(parts -> new Workload(parts[0], parts[1].strip()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String sql(int run) {
    return CHOICE
        .matcher(template)
        .replaceAll(
            match -> {
              String[] constants = match.group(1).split("\\|");
              return constants[run % constants.length];
            });
  }
}
