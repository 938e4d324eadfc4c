package dev.fletch.calcite.api;

import java.util.ArrayList;
import java.util.List;

/** Cuts a script into statements, without parsing them. */
public final class Scripts {
  private Scripts() {}

  /**
   * The text between the semicolons that stand outside quotes and comments. A piece with nothing
   * but blanks and comments is left out.
   */
  public static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    int start = 0;
    boolean blank = true;
    int at = 0;
    while (at < script.length()) {
      char next = script.charAt(at);
      if (script.startsWith("--", at)) {
        while (at < script.length() && script.charAt(at) != '\n' && script.charAt(at) != '\r') {
          at++;
        }
      } else if (script.startsWith("/*", at)) {
        // An unclosed comment is left for the parser to report.
        blank &= script.indexOf("*/", at + 2) >= 0;
        at = after(script, "*/", at + 2);
      } else if (next == '\'' || next == '"') {
        boolean escapes = next == '\'' && isEscapePrefix(script, at - 1);
        at =
            escapes
                ? afterEscapedText(script, at + 1)
                : after(script, String.valueOf(next), at + 1);
        blank = false;
      } else if (next == ';') {
        if (!blank) {
          statements.add(script.substring(start, at).strip());
        }
        start = ++at;
        blank = true;
      } else {
        blank &= Character.isWhitespace(next) || next == '\uFEFF';
        at++;
      }
    }
    if (!blank) {
      statements.add(script.substring(start).strip());
    }
    return statements;
  }

  private static int after(String script, String end, int from) {
    int found = script.indexOf(end, from);
    return found < 0 ? script.length() : found + end.length();
  }

  private static boolean isEscapePrefix(String script, int at) {
    return script.regionMatches(true, at, "e", 0, 1)
        && (at == 0 || !Character.isJavaIdentifierPart(script.charAt(at - 1)));
  }

  private static int afterEscapedText(String script, int from) {
    int at = from;
    while (at < script.length() && (script.charAt(at) != '\'' || script.startsWith("''", at))) {
      at += script.charAt(at) == '\\' || script.charAt(at) == '\'' ? 2 : 1;
    }
    return at + 1;
  }
}
