package dev.fletch.jdbc.metadata;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells Fletch's own reserved words from those of SQL:2003, which clients know already. */
final class Keywords {
  /** The standard's keywords, as far as Fletch reserves them. */
  private static final Set<String> STANDARD =
      Set.of(
          """
          ALL AND AS BETWEEN BY CASE CROSS DISTINCT ELSE EXCEPT EXISTS FALSE FOR FROM HAVING IN INNER
          INTERSECT IS JOIN LATERAL LIKE NATURAL NOT NULL ON OR OUTER SELECT TABLE THEN TRUE UNION
          USING VALUES WHEN WHERE WITH
          """
              .split("\\s+", -1));

  private Keywords() {}

  static String beyondStandard(List<String> reserved) {
    return reserved.stream()
        .filter(word -> !STANDARD.contains(word))
        .collect(Collectors.joining(","));
  }
}
