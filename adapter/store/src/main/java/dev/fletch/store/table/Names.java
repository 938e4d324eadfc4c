package dev.fletch.store.table;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Matches names as SQL does. */
public final class Names {
  private Names() {}

  /** The candidates that have exactly this name or, if none has, that have it in any case. */
  public static <T> List<T> matching(
      String name, Collection<T> candidates, Function<T, String> nameOf) {
    List<T> exact = new ArrayList<>();
    List<T> loose = new ArrayList<>();
    for (T each : candidates) {
      String own = nameOf.apply(each);
      if (own.equalsIgnoreCase(name)) {
        (own.equals(name) ? exact : loose).add(each);
      }
    }
    return exact.isEmpty() ? loose : exact;
  }

  /**
   * The one candidate that a name means.
   *
   * @throws IllegalArgumentException if several differ from it only in letter case
   */
  public static <T> Optional<T> resolve(
      String name, Collection<T> candidates, Function<T, String> nameOf) {
    List<T> found = matching(name, candidates, nameOf);
    if (found.size() > 1) {
      throw ambiguous(name, found.stream().map(nameOf).toList());
    }
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  /** The error for a name that several things have. */
  public static ArgumentException ambiguous(String name, List<String> choices) {
    return new ArgumentException(
        ErrorCode.AMBIGUOUS_NAME,
        "The name '"
            + name
            + "' is ambiguous; write "
            + choices.stream().map(each -> '"' + each + '"').collect(Collectors.joining(" or ")));
  }
}
