package dev.fletch.store.folder;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the {@code key=value} folders of a path, as Hive and Spark write them. */
public final class HivePaths {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?![0-9A-Fa-f]{2})");

  private HivePaths() {}

  /** The partitions of a file, given its path below the table's folder. */
  static Map<String, Optional<String>> partitions(Path relative) {
    return partitions(
        IntStream.range(0, relative.getNameCount() - 1)
            .mapToObj(i -> relative.getName(i).toString())
            .toList());
  }

  /** The partitions of a file, given the names of the folders between the table's and it. */
  public static Map<String, Optional<String>> partitions(List<String> folders) {
    Map<String, Optional<String>> partitions = new LinkedHashMap<>();
    for (String folder : folders) {
      int equals = folder.indexOf('=');
      if (equals > 0) {
        String value = folder.substring(equals + 1);
        partitions.put(
            decode(folder.substring(0, equals)),
            value.equals(NULL) ? Optional.empty() : Optional.of(decode(value)));
      }
    }
    return partitions;
  }

  /** Only percent signs escape here; a plus is itself. */
  private static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    String escaped = STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B");
    return URLDecoder.decode(escaped, StandardCharsets.UTF_8);
  }
}
