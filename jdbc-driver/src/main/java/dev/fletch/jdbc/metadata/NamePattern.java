package dev.fletch.jdbc.metadata;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Picks names by a metadata pattern, in which {@code %} and {@code _} are wild unless escaped. */
final class NamePattern {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;
  private static final int ESCAPE = '\\';

  private final int[] symbols;

  private NamePattern(int[] symbols) {
    this.symbols = symbols;
  }

  /** A null pattern matches every name. */
  static NamePattern of(@Nullable String pattern) {
    int[] given = (pattern == null ? "%" : pattern).codePoints().toArray();
    int[] symbols = new int[given.length];
    int count = 0;
    for (int i = 0; i < given.length; i++) {
      int symbol = given[i];
      if (symbol == ESCAPE && i + 1 < given.length && "%_\\".indexOf(given[i + 1]) >= 0) {
        symbols[count++] = given[++i];
      } else {
        symbols[count++] = symbol == '%' ? ANY_RUN : symbol == '_' ? ANY_ONE : symbol;
      }
    }
    return new NamePattern(Arrays.copyOf(symbols, count));
  }

  /** Matches one name, or every name if that is null. */
  static NamePattern exactly(@Nullable String name) {
    return name == null ? of(null) : new NamePattern(name.codePoints().toArray());
  }

  /** Whether the pattern is a search, and not one name with perhaps an unescaped underscore. */
  boolean isSearch() {
    return Arrays.stream(symbols).anyMatch(symbol -> symbol == ANY_RUN);
  }

  /** The items that match as written or, as with names in SQL, failing that in any letter case. */
  <T> List<T> select(List<T> items, Function<T, String> name) {
    List<T> exact = items.stream().filter(item -> matches(name.apply(item), false)).toList();
    return exact.isEmpty()
        ? items.stream().filter(item -> matches(name.apply(item), true)).toList()
        : exact;
  }

  private boolean matches(String name, boolean anyCase) {
    int[] text = name.codePoints().toArray();
    int at = 0;
    int symbol = 0;
    int lastRun = -1;
    int runEnd = 0;
    while (at < text.length) {
      if (symbol < symbols.length && symbols[symbol] == ANY_RUN) {
        lastRun = symbol++;
        runEnd = at;
      } else if (symbol < symbols.length && same(symbols[symbol], text[at], anyCase)) {
        symbol++;
        at++;
      } else if (lastRun >= 0) {
        symbol = lastRun + 1;
        at = ++runEnd;
      } else {
        return false;
      }
    }
    return Arrays.stream(symbols, symbol, symbols.length).allMatch(left -> left == ANY_RUN);
  }

  private static boolean same(int symbol, int character, boolean anyCase) {
    return symbol == ANY_ONE
        || symbol == character
        || (anyCase && Character.toLowerCase(symbol) == Character.toLowerCase(character));
  }
}
