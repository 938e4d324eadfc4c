package dev.fletch.logictest;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One file of the corpus: the records that apply to an engine with PostgreSQL's semantics. */
record Script(List<Entry> entries) {
  private static final String DIALECT = "postgresql";

  sealed interface Entry {}

  /** A statement that must succeed. */
  record Change(String sql) implements Entry {}

  /**
   * A query.
   *
   * @param types I, R or T for each column
   * @param sorting {@code nosort}, {@code rowsort} or {@code valuesort}
   * @param expected the values, or one line with their number and hash
   */
  record Query(String sql, String types, String sorting, List<String> expected) implements Entry {}

  static Script parse(String text) {
    List<Entry> entries = new ArrayList<>();
    List<String> block = new ArrayList<>();
    for (String line : (Iterable<String>) Stream.concat(text.lines(), Stream.of(""))::iterator) {
      if (line.isEmpty()) {
        if (block.equals(List.of("halt"))) {
          break;
        }
        entry(block).ifPresent(entries::add);
        block.clear();
      } else if (!line.startsWith("#")) {
        block.add(line);
      }
    }
    return new Script(entries);
  }

  private static Optional<Entry> entry(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      String[] words = lines.get(i).split(" +", -1);
      List<String> rest = lines.subList(i + 1, lines.size());
      if (words[0].equals("statement") && words[1].equals("ok")) {
        return Optional.of(new Change(String.join("\n", rest)));
      } else if (words[0].equals("query")) {
        int rule = rest.contains("----") ? rest.indexOf("----") : rest.size();
        List<String> expected =
            List.copyOf(rest.subList(Math.min(rule + 1, rest.size()), rest.size()));
        return Optional.of(
            new Query(
                String.join("\n", rest.subList(0, rule)),
                words[1],
                words.length > 2 ? words[2] : "nosort",
                expected));
      }
      boolean applies =
          words[0].equals("skipif")
              ? !words[1].equals(DIALECT)
              : words[0].equals("onlyif") && words[1].equals(DIALECT);
      if (!applies) {
        break;
      }
    }
    return Optional.empty();
  }
}
