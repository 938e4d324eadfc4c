package dev.fletch.golden;

import java.util.ArrayList;
import java.util.List;

/**
 * A script of statements, each followed by its outcome in lines that start with {@code -->}.
 *
 * <p>{@code -- file: NAME} writes the {@code --|} lines below it to the connected folder, and
 * {@code -- connect: SETTINGS} opens a new connection with these settings.
 */
record GoldenFile(List<GoldenFile.Step> steps) {
  static final String OUTCOME = "-->";
  private static final String FILE = "-- file:";
  private static final String CONTENT = "--|";
  private static final String CONNECT = "-- connect:";

  /** A run of lines. Its text is kept as typed, so that a rewrite changes outcomes alone. */
  sealed interface Step {
    List<String> text();
  }

  record Comment(List<String> text) implements Step {}

  record WriteFile(List<String> text, String name, List<String> content) implements Step {}

  record Connect(List<String> text, String settings) implements Step {}

  record Execute(List<String> text, int line, List<String> expected) implements Step {
    String sql() {
      String sql = String.join("\n", text).stripTrailing();
      return sql.substring(0, sql.length() - 1);
    }
  }

  static GoldenFile parse(List<String> lines) {
    List<Step> steps = new ArrayList<>();
    int start = 0;
    while (start < lines.size()) {
      String line = lines.get(start);
      int end = start + 1;
      if (line.startsWith(FILE)) {
        end = endOfRun(lines, end, CONTENT);
        String name = line.substring(FILE.length()).strip();
        steps.add(
            new WriteFile(lines.subList(start, end), name, unmark(lines.subList(start + 1, end))));
      } else if (line.startsWith(CONNECT)) {
        steps.add(new Connect(List.of(line), line.substring(CONNECT.length()).strip()));
      } else if (line.startsWith(OUTCOME) || line.startsWith(CONTENT)) {
        throw new IllegalArgumentException("Line " + end + " belongs to no statement or file");
      } else if (line.isBlank() || line.startsWith("--")) {
        steps.add(new Comment(List.of(line)));
      } else {
        int outcome = endOfStatement(lines, start);
        end = endOfRun(lines, outcome, OUTCOME);
        steps.add(
            new Execute(
                lines.subList(start, outcome), start + 1, unmark(lines.subList(outcome, end))));
      }
      start = end;
    }
    return new GoldenFile(steps);
  }

  private static int endOfStatement(List<String> lines, int start) {
    for (int i = start; i < lines.size() && !lines.get(i).startsWith(OUTCOME); i++) {
      if (lines.get(i).stripTrailing().endsWith(";")) {
        return i + 1;
      }
    }
    throw new IllegalArgumentException("The statement at line " + (start + 1) + " lacks its ;");
  }

  private static int endOfRun(List<String> lines, int start, String mark) {
    int end = start;
    while (end < lines.size() && lines.get(end).startsWith(mark)) {
      end++;
    }
    return end;
  }

  /** Takes off a three-character mark and the space after it. */
  private static List<String> unmark(List<String> lines) {
    return lines.stream().map(line -> line.substring(line.startsWith(" ", 3) ? 4 : 3)).toList();
  }
}
