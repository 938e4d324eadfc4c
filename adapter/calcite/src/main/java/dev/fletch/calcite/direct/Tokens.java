package dev.fletch.calcite.direct;

import java.util.List;
import java.util.Locale;

/** The plainest tokens of SQL, read one at a time. Any other text is {@link Declined}. */
final class Tokens {
  private static final int LONGEST_NAME = 128;

  /** A name is in double quotes, and a text in single ones. */
  enum Kind {
    WORD,
    NAME,
    TEXT,
    NUMBER,
    SYMBOL,
    END
  }

  private final String sql;
  private int at;
  private Kind kind = Kind.END;
  private String image = "";

  Tokens(String sql) {
    this.sql = sql;
    advance();
  }

  Kind kind() {
    return kind;
  }

  /** Whether the next token is this keyword or symbol. */
  boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && image.equalsIgnoreCase(expected);
  }

  /** Whether the next token is one of these words, which are in upper case. */
  boolean isOneOf(List<String> words) {
    return kind == Kind.WORD && words.contains(image.toUpperCase(Locale.ROOT));
  }

  boolean skip(String expected) {
    boolean found = is(expected);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(String expected) {
    Declined.unless(skip(expected));
  }

  /** The next token, without its quotes. */
  String take(Kind expected) {
    Declined.unless(kind == expected);
    String taken = image;
    advance();
    return taken;
  }

  private void advance() {
    while (" \t\r\n".indexOf(peek()) >= 0) {
      at++;
    }
    int start = at;
    char first = peek();
    if (at == sql.length()) {
      kind = Kind.END;
    } else if (first == '\'' || first == '"') {
      kind = first == '"' ? Kind.NAME : Kind.TEXT;
      image = quoted(first);
      Declined.unless(kind == Kind.TEXT || (!image.isEmpty() && image.length() <= LONGEST_NAME));
    } else if (isLetter(first) || isDigit(first)) {
      kind = isDigit(first) ? Kind.NUMBER : Kind.WORD;
      passWordOrNumber();
      image = sql.substring(start, at);
      Declined.unless(image.length() <= LONGEST_NAME);
    } else {
      kind = Kind.SYMBOL;
      do {
        at++;
      } while (isRelation(first) && isRelation(peek()));
      image = sql.substring(start, at);
    }
  }

  private void passWordOrNumber() {
    while (isDigit(peek()) || (kind == Kind.WORD && isLetter(peek()))) {
      at++;
    }
    if (kind == Kind.NUMBER && peek() == '.') {
      do {
        at++;
      } while (isDigit(peek()));
    }
    // What touches it could be an exponent, or make it the prefix of a literal.
    Declined.unless(!isLetter(peek()) && peek() != '\'' && peek() != '"');
  }

  private String quoted(char quote) {
    StringBuilder content = new StringBuilder();
    while (true) {
      at++;
      char next = peek();
      Declined.unless(next >= ' ' && !Character.isSurrogate(next));
      if (next == quote) {
        at++;
        if (peek() != quote) {
          return content.toString();
        }
      }
      content.append(next);
    }
  }

  private char peek() {
    return at < sql.length() ? sql.charAt(at) : '\0';
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isRelation(char c) {
    return c == '<' || c == '>' || c == '=' || c == '!';
  }
}
