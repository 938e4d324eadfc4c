package dev.fletch.tpch;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The 22 queries and their published answers, from the generator's jar. */
public final class TpchQueries {
  public static final int COUNT = 22;

  /** The scale that {@link #answer} belongs to. */
  public static final double ANSWER_SCALE = 0.01;

  private TpchQueries() {}

  /** A query as one standard statement: the jar's text has Trino's literals, and a view. */
  public static String sql(int number) {
    return resource(number + ".sql")
        .replaceAll("(?m)^--.*\n", "")
        .replaceAll("decimal '([\\d.]+)'", "$1")
        .replaceAll("date\\(('[\\d-]+')\\)", "DATE $1")
        .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
        .replace(";", "")
        .strip();
  }

  /** The rows of a query's answer. Numbers may be rounded, to as few as two decimals. */
  public static List<List<String>> answer(int number) {
    return resource(number + ".result")
        .lines()
        .filter(line -> !line.startsWith("--") && !line.isEmpty())
        .map(line -> List.of(line.split("\\|")))
        .toList();
  }

  private static String resource(String ending) {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + ending)) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
