package dev.fletch.jdbc.error;

import java.sql.SQLWarning;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The warnings of one connection or statement. A message is kept once until they are cleared. */
public final class Warnings {
  private static final String SQL_STATE = "01000";

  private final Set<String> messages = new HashSet<>();
  private @Nullable SQLWarning first;
  private @Nullable SQLWarning last;

  public synchronized void add(String message) {
    if (messages.add(message)) {
      SQLWarning warning = new SQLWarning(message, SQL_STATE);
      if (last == null) {
        first = warning;
      } else {
        last.setNextWarning(warning);
      }
      last = warning;
    }
  }

  /** The head of the chain, or null. */
  public synchronized @Nullable SQLWarning first() {
    return first;
  }

  public synchronized void clear() {
    messages.clear();
    first = null;
    last = null;
  }
}
