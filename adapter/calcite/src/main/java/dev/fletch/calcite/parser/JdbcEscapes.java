package dev.fletch.calcite.parser;

import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.DATE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.ESCAPE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.IDENTIFIER;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LBRACE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LBRACE_D;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LBRACE_FN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LBRACE_T;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LBRACE_TS;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LENGTH;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LIMIT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LPAREN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.RBRACE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.RPAREN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.TIME;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.TIMESTAMP;

import dev.fletch.calcite.parser.generated.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Turns JDBC's escapes, such as <code>{fn ucase(x)}</code> or <code>{d '2024-01-31'}</code>, into
 * plain SQL.
 */
final class JdbcEscapes {
  private JdbcEscapes() {}

  static List<Token> remove(List<Token> tokens) {
    List<Token> plain = new ArrayList<>(tokens.size());
    Deque<Token> open = new ArrayDeque<>();
    Set<Token> lengths = new HashSet<>();
    Iterator<Token> left = tokens.iterator();
    while (left.hasNext()) {
      Token token = left.next();
      switch (token.kind) {
        case LBRACE_D -> plain.add(Lexer.made(DATE, "date", token));
        case LBRACE_T -> plain.add(Lexer.made(TIME, "time", token));
        case LBRACE_TS -> plain.add(Lexer.made(TIMESTAMP, "timestamp", token));
        case LBRACE_FN -> {
          Token name = left.next();
          plain.add(function(name));
          if (name.kind == LENGTH) {
            // JDBC's length leaves out trailing blanks.
            plain.addAll(
                List.of(Lexer.made(LPAREN, "(", name), Lexer.made(IDENTIFIER, "rtrim", name)));
            lengths.add(token);
          }
        }
        case LBRACE -> {
          Token word = left.next();
          if (word.kind == ESCAPE || word.kind == LIMIT) {
            plain.add(word);
          } else if (!word.image.equalsIgnoreCase("oj")) {
            throw Lexer.error(
                token,
                "Unknown escape {" + word.image + "; there are fn, d, t, ts, oj, escape and limit");
          }
        }
        case RBRACE -> {
          if (open.isEmpty()) {
            throw Lexer.error(token, "Syntax error at '}'");
          } else if (lengths.remove(open.pop())) {
            plain.add(Lexer.made(RPAREN, ")", token));
          }
        }
        default -> plain.add(token);
      }
      if (token.image.startsWith("{")) {
        open.push(token);
      }
    }
    if (!open.isEmpty()) {
      throw Lexer.error(open.pop(), "Syntax error: this brace is not closed");
    }
    return plain;
  }

  /** JDBC's logarithm is the natural one, and SQL's has the base 10. */
  private static Token function(Token name) {
    return name.image.equalsIgnoreCase("log") ? Lexer.made(IDENTIFIER, "ln", name) : name;
  }
}
