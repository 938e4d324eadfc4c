package dev.fletch.jdbc.statement;

import dev.fletch.error.ErrorCode;
import dev.fletch.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Quotes names and text. JDBC's defaults know no reserved words, and refuse a name with a quote.
 */
abstract class Quoting implements Statement {
  abstract List<String> reservedWords() throws SQLException;

  final void checkOpen() throws SQLException {
    if (isClosed()) {
      throw SqlErrors.closed("statement");
    }
  }

  @Override
  public final String enquoteLiteral(@Nullable String text) throws SQLException {
    return "'" + given(text).replace("'", "''") + "'";
  }

  @Override
  public final String enquoteNCharLiteral(@Nullable String text) throws SQLException {
    return enquoteLiteral(text);
  }

  @Override
  public final boolean isSimpleIdentifier(@Nullable String name) throws SQLException {
    String word = given(name);
    return word.matches("[A-Za-z][A-Za-z0-9_]*")
        && !reservedWords().contains(word.toUpperCase(Locale.ROOT));
  }

  /** A name that is already well quoted stays as it is. */
  @Override
  public final String enquoteIdentifier(@Nullable String name, boolean alwaysQuote)
      throws SQLException {
    String word = given(name);
    if (word.isEmpty() || word.indexOf('\0') >= 0) {
      throw SqlErrors.of(ErrorCode.INVALID_NAME, "A name can be neither empty nor hold a NUL");
    }
    boolean quoted = word.matches("\"(?:[^\"]++|\"\")++\"");
    return quoted || (!alwaysQuote && isSimpleIdentifier(word))
        ? word
        : "\"" + word.replace("\"", "\"\"") + "\"";
  }

  private String given(@Nullable String text) throws SQLException {
    checkOpen();
    if (text == null) {
      throw SqlErrors.invalid("text to quote", null);
    }
    return text;
  }
}
