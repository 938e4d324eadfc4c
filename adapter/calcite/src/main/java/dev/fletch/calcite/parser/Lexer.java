package dev.fletch.calcite.parser;

import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.AND;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.BY;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.CASE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.COMMA;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.COMMENT_END;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.CONCAT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.DECIMAL_NUMERIC_LITERAL;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.DIALECT_EXPRESSION;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.DISTINCT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.DOUBLE_QUOTE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.DQID;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.END;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.EOF;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.EQ;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.FETCH;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.FIRST;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.FROM;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.GE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.GROUP;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.GT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.HAVING;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.HINT_BEG;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.IDENTIFIER;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.ILIKE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.IN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.IS;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.JOIN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LATERAL;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LBRACKET;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LIKE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LPAREN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.LT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.MINUS;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.NE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.NE2;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.NEXT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.NOT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.ON;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.OR;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.PERCENT_REMAINDER;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.PLUS;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.QUALIFY;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.QUOTE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.RBRACKET;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.ROW;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.ROWS;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.RPAREN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.SELECT;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.SLASH;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.STAR;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.UNION;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.UNSIGNED_INTEGER_LITERAL;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.VALUES;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.WHEN;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.WHERE;
import static dev.fletch.calcite.parser.generated.FletchParserImplConstants.WITHIN;

import dev.fletch.calcite.function.SqlErrors;
import dev.fletch.calcite.parser.generated.FletchParserImplTokenManager;
import dev.fletch.calcite.parser.generated.SimpleCharStream;
import dev.fletch.calcite.parser.generated.Token;
import dev.fletch.calcite.parser.generated.TokenMgrError;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Cuts a statement into tokens, checks its size, and brings it into the shape of the grammar. */
final class Lexer {
  static final int MOST_CHARACTERS = 8_000_000;
  static final int MOST_NESTING = 5_000;

  /** Calcite's time for one chain of operators grows with the square of its length. */
  static final int MOST_OPERATORS = 20_000;

  /**
   * How often the chain of tokens repeats the word that starts a dialect expression; see
   * dialect.ftl.
   */
  static final int REPEATS = 2;

  private static final Set<String> OTHER_JOINS = Set.of("semi", "anti", "positional");

  private final FletchParserImplTokenManager source;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Level> levels = new ArrayDeque<>();
  private Level level = new Level();
  private Token end = new Token();

  /** What is known of the text within one pair of parentheses. */
  private static final class Level {
    private boolean selectLacksFrom;
    private boolean fetches;
    private int operators;
  }

  private Lexer(FletchParserImplTokenManager source) {
    this.source = source;
  }

  static FletchParserImplTokenManager source(String sql) {
    if (sql.length() > MOST_CHARACTERS) {
      throw new FletchException(
          ErrorCode.LIMIT_EXCEEDED,
          "The statement has " + sql.length() + " characters, and the limit is " + MOST_CHARACTERS);
    }
    return new FletchParserImplTokenManager(new Characters(sql), DQID);
  }

  /** All the tokens, each linked to the next. The last is the end of the text. */
  static List<Token> read(FletchParserImplTokenManager source) {
    Lexer lexer = new Lexer(source);
    List<Token> written = JdbcEscapes.remove(lexer.written());
    Keywords.classify(written);
    for (int i = 0; i < written.size(); i++) {
      // The grammar takes no LATERAL before a function, which is lateral anyway.
      if (written.get(i).kind != LATERAL || written.get(i + 1).kind != IDENTIFIER) {
        lexer.add(written.get(i));
      }
    }
    return lexer.tokens;
  }

  static SqlParserPos position(Token token) {
    return new SqlParserPos(token.beginLine, token.beginColumn, token.endLine, token.endColumn);
  }

  static FletchException error(Token token, String message) {
    return SqlErrors.at(position(token), ErrorCode.SYNTAX_ERROR, message);
  }

  private List<Token> written() {
    List<Token> written = new ArrayList<>();
    Token previous = new Token();
    boolean inHint = false;
    Token token;
    do {
      token = next(previous);
      refuseLookAlikes(previous, token);
      inHint |= token.kind == HINT_BEG;
      if (!inHint || token.kind == EOF) {
        written.add(token);
      }
      inHint &= token.kind != COMMENT_END;
      previous = token;
    } while (token.kind != EOF);
    return written;
  }

  private Token next(Token previous) {
    try {
      return source.getNextToken();
    } catch (TokenMgrError e) {
      Matcher where =
          Pattern.compile("line (\\d+), column (\\d+).*?Encountered: (<EOF>|\".*?\" \\((\\d+)\\))")
              .matcher(String.valueOf(e.getMessage()));
      if (!where.find() || where.group(4) == null) {
        throw error(previous, "Syntax error: a comment or quote after this is not closed");
      }
      int character = Integer.parseInt(where.group(4));
      throw SqlErrors.at(
          new SqlParserPos(Integer.parseInt(where.group(1)), Integer.parseInt(where.group(2))),
          ErrorCode.SYNTAX_ERROR,
          String.format(
              Locale.ROOT,
              "Syntax error at the character '%c' (U+%04X); text goes in 'single' and names in \"double\" quotes",
              character,
              character));
    }
  }

  /** Other dialects' syntax that the grammar would silently read as an alias. */
  private static void refuseLookAlikes(Token previous, Token token) {

    boolean number =
        previous.kind == UNSIGNED_INTEGER_LITERAL || previous.kind == DECIMAL_NUMERIC_LITERAL;
    if (number
        && token.kind == IDENTIFIER
        && token.beginLine == previous.endLine
        && token.beginColumn == previous.endColumn + 1) {
      throw error(
          previous,
          "Syntax error at '"
              + previous.image
              + token.image
              + "'; a name that starts with a digit needs double quotes");
    } else if (token.kind == JOIN
        && previous.image != null
        && OTHER_JOINS.contains(previous.image.toLowerCase(Locale.ROOT))) {
      throw SqlErrors.at(
          position(previous),
          ErrorCode.NOT_SUPPORTED,
          previous.image + " JOIN is not supported; use EXISTS or a subquery");
    } else if (token.kind == ON && previous.kind == DISTINCT) {
      throw SqlErrors.at(
          position(previous),
          ErrorCode.NOT_SUPPORTED,
          "DISTINCT ON is not supported; use QUALIFY row_number() OVER (PARTITION BY ...) = 1");
    } else if (token.kind == QUOTE || token.kind == DOUBLE_QUOTE) {
      throw error(token, "Syntax error: this quote is not closed");
    }
  }

  private void add(Token token) {
    switch (token.kind) {
      case LPAREN, LBRACKET, CASE -> {
        levels.push(level);
        level = new Level();
        requireAtMost(levels.size(), MOST_NESTING, token, "levels of parentheses");
      }
      case RPAREN, RBRACKET, END -> level = levels.isEmpty() ? level : levels.pop();
      case SELECT -> level.selectLacksFrom = true;
      case FROM -> level.selectLacksFrom &= end.kind == DISTINCT;
      case WHERE, HAVING, QUALIFY -> supplyFrom(token);
      case FETCH -> level.fetches = true;
      case ROW, ROWS -> {
        if (level.fetches && (end.kind == FIRST || end.kind == NEXT)) {
          link(made(UNSIGNED_INTEGER_LITERAL, "1", token));
        }
      }
      case BY -> level.operators = 0;
      case GROUP -> {
        if (end.kind != WITHIN) {
          supplyFrom(token);
        }
      }
      case COMMA, WHEN -> level.operators = 0;
      case AND,
          OR,
          NOT,
          IS,
          IN,
          LIKE,
          ILIKE,
          EQ,
          NE,
          NE2,
          LT,
          LE,
          GT,
          GE,
          PLUS,
          MINUS,
          STAR,
          SLASH,
          PERCENT_REMAINDER,
          CONCAT,
          UNION ->
          requireAtMost(++level.operators, MOST_OPERATORS, token, "operators in one expression");
      default -> {}
    }
    link(token);
  }

  /** The grammar takes no clause after a select list unless FROM is there. */
  private void supplyFrom(Token before) {
    if (level.selectLacksFrom) {
      level.selectLacksFrom = false;
      for (int kind : new int[] {FROM, LPAREN, VALUES, UNSIGNED_INTEGER_LITERAL, RPAREN}) {
        link(made(kind, kind == UNSIGNED_INTEGER_LITERAL ? "0" : before.image, before));
      }
    }
  }

  /** A token that the statement lacks, in the place of one that it has. */
  static Token made(int kind, String image, Token place) {
    Token token = new Token();
    token.kind = kind;
    token.image = image;
    token.beginLine = place.beginLine;
    token.beginColumn = place.beginColumn;
    token.endLine = place.endLine;
    token.endColumn = place.endColumn;
    return token;
  }

  private void link(Token token) {
    tokens.add(token);
    end.next = token;
    end = token;
    for (int i = 0; token.kind == DIALECT_EXPRESSION && i < REPEATS; i++) {
      end.next = made(token.kind, token.image, token);
      end = end.next;
    }
  }

  private static void requireAtMost(int count, int limit, Token token, String what) {
    if (count > limit) {
      throw SqlErrors.at(
          position(token),
          ErrorCode.LIMIT_EXCEEDED,
          "The statement has more than " + limit + " " + what);
    }
  }

  /** Holds the whole text, and counts a tab as one column, so that positions lead back to it. */
  private static final class Characters extends SimpleCharStream {
    Characters(String sql) {
      super(new StringReader(sql + "\n"), 1, 1, sql.length() + 8);
      setTabSize(1);
    }
  }
}
