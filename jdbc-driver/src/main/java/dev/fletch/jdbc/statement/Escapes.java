package dev.fletch.jdbc.statement;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Locale;

/**
 * Translates the JDBC escapes that the parser does not read itself: {@code oj}, {@code escape} and
 * {@code limit}. Blanks replace what is removed, so positions in messages stay right.
 */
public final class Escapes {
  private Escapes() {}

  public static String translate(String sql) {
    if (sql.indexOf('{') < 0) {
      return sql;
    }
    char[] text = sql.toCharArray();
    Deque<Boolean> removedBraces = new ArrayDeque<>();
    for (int at = 0; at < text.length; at = next(sql, at)) {
      if (text[at] == '{') {
        removedBraces.push(open(sql, at, text));
      } else if (text[at] == '}' && !removedBraces.isEmpty() && removedBraces.pop()) {
        text[at] = ' ';
      }
    }
    // An escape that never closes is left for the parser to report.
    return removedBraces.isEmpty() ? new String(text) : sql;
  }

  /** Blanks out the start of an escape, and tells whether it did. */
  private static boolean open(String sql, int brace, char[] text) {
    int start = brace + 1;
    while (start < text.length && Character.isWhitespace(text[start])) {
      start++;
    }
    int end = start;
    while (end < text.length && Character.isLetter(text[end])) {
      end++;
    }
    String keyword = sql.substring(start, end).toLowerCase(Locale.ROOT);
    if (keyword.equals("oj")) {
      Arrays.fill(text, start, end, ' ');
    } else if (!keyword.equals("escape") && !keyword.equals("limit")) {
      return false;
    }
    text[brace] = ' ';
    return true;
  }

  /** The position after one character, or after the whole quote or comment that starts there. */
  private static int next(String sql, int at) {
    char first = sql.charAt(at);
    if ((first == 'e' || first == 'E')
        && sql.startsWith("'", at + 1)
        && (at == 0 || !Character.isJavaIdentifierPart(sql.charAt(at - 1)))) {
      int end = at + 2;
      while (end < sql.length() && (sql.charAt(end) != '\'' || sql.startsWith("''", end))) {
        end += sql.charAt(end) == '\\' || sql.charAt(end) == '\'' ? 2 : 1;
      }
      return end + 1;
    } else if (first == '\'' || first == '"') {
      return after(sql, String.valueOf(first), at + 1);
    } else if (sql.startsWith("--", at)) {
      return Math.min(after(sql, "\n", at), after(sql, "\r", at));
    }
    return sql.startsWith("/*", at) ? after(sql, "*/", at + 2) : at + 1;
  }

  private static int after(String sql, String end, int from) {
    int found = sql.indexOf(end, from);
    return found < 0 ? sql.length() : found + end.length();
  }
}
