package dev.fletch.calcite.parser;

import dev.fletch.calcite.parser.generated.FletchParserImpl;
import dev.fletch.calcite.parser.generated.ParseException;
import dev.fletch.calcite.parser.generated.Token;
import dev.fletch.expression.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.jspecify.annotations.Nullable;

/** The generated parser, over tokens that {@link Lexer} made and with its two hooks filled in. */
final class DialectParser extends FletchParserImpl {
  private static final int LONGEST_NAME = 1024;

  private final Cursor cursor = new Cursor(this);
  private final SqlText text;

  DialectParser(String sql) {
    super(Lexer.source(sql));
    setQuotedCasing(Casing.UNCHANGED);
    setUnquotedCasing(Casing.UNCHANGED);
    setIdentifierMaxLength(LONGEST_NAME);
    setConformance(Dialect.INSTANCE);
    List<Token> tokens = Lexer.read(token_source);
    token.next = tokens.get(0);
    text = new SqlText(sql, tokens);
  }

  Cursor cursor() {
    return cursor;
  }

  SqlText text() {
    return text;
  }

  SqlNode readExpression() {
    return read(() -> Expression(ExprContext.ACCEPT_SUB_QUERY));
  }

  SqlNode readOperand() {
    return read(() -> Expression3(ExprContext.ACCEPT_SUB_QUERY));
  }

  SqlNode readQuery() {
    return read(() -> OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY));
  }

  @Override
  protected SqlNode expressionAfterWord() {
    return new SpecialForms(cursor).expression();
  }

  @Override
  protected void postfixAfterWord(List<Object> list) {
    // The list is flat, so list[1] and s.field are still an operand, an operator and an operand.
    int first = list.size() - 1;
    while (first >= 2
        && list.get(first - 1) instanceof SqlParserUtil.ToTreeListItem item
        && item.getOperator().getKind().belongsTo(List.of(SqlKind.ITEM, SqlKind.DOT))) {
      first -= 2;
    }
    if (!(list.get(first) instanceof SqlNode) || list.get(first) instanceof SqlNodeList) {
      throw Cursor.syntaxError(token, "; put the expression before it in parentheses");
    }
    List<Object> tail = list.subList(first, list.size());
    SqlNode operand = SqlParserUtil.toTree(new ArrayList<@Nullable Object>(tail));
    tail.clear();
    list.add(new SpecialForms(cursor).postfix(operand));
  }

  private SqlNode read(Production production) {
    try {
      return production.parse();
    } catch (ParseException e) {
      Token at = e.currentToken == null ? getToken(1) : e.currentToken.next;
      boolean reserved = Keywords.reserved().contains(at.image.toUpperCase(Locale.ROOT));
      boolean namePlace =
          Arrays.stream(Objects.requireNonNullElse(e.expectedTokenSequences, new int[0][]))
              .anyMatch(kinds -> kinds.length == 1 && kinds[0] == IDENTIFIER);
      if (at.kind == UNNEST) {
        throw Cursor.syntaxError(at, "; UNNEST is a table, so it goes in FROM");
      }
      throw Cursor.syntaxError(
          at,
          reserved && namePlace && at.kind != FROM
              ? "; as a name, this word needs double quotes"
              : "");
    }
  }

  /** A rule of the grammar. */
  private interface Production {
    SqlNode parse() throws ParseException;
  }
}
