package dev.fletch.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A part of a query, kept as a tree so that a query with a wrong answer can be cut down.
 *
 * @param template the text, with {@code #} for each part and {@code {ours;theirs}} where the
 *     dialects differ
 * @param optional whether the query is still whole without it
 */
record Piece(Kind kind, String template, List<Piece> parts, boolean optional) {
  private static final Pattern DIALECTS = Pattern.compile("\\{([^;]*);([^}]*)}");
  static final Piece NOTHING = clause("");

  static Piece of(Kind kind, String template, Piece... parts) {
    return new Piece(kind, template, List.of(parts), false);
  }

  static Piece clause(String template, Piece... parts) {
    return of(Kind.CLAUSE, template, parts);
  }

  static Piece optional(String template, Piece... parts) {
    return new Piece(Kind.CLAUSE, template, List.of(parts), true);
  }

  static Piece list(List<Piece> parts) {
    return new Piece(
        Kind.CLAUSE, String.join(", ", Collections.nCopies(parts.size(), "#")), parts, false);
  }

  /** The same text, as a piece that is never swapped for a simpler value. */
  Piece asClause() {
    return new Piece(Kind.CLAUSE, template, parts, false);
  }

  String forFletch() {
    return DIALECTS.matcher(text()).replaceAll("$1");
  }

  String forDuckDb() {
    return DIALECTS.matcher(text()).replaceAll("$2");
  }

  /** The pieces that differ from this by one simplification, the boldest first. */
  Stream<Piece> simpler() {
    Stream<Piece> replaced =
        kind == Kind.CLAUSE
            ? Stream.of(NOTHING).filter(unused -> optional)
            : Stream.concat(
                Stream.of(Samples.plain(kind)).filter(plain -> !plain.equals(this)),
                descendants().filter(each -> each.kind == kind));
    return Stream.concat(
        replaced,
        IntStream.range(0, parts.size())
            .boxed()
            .flatMap(index -> parts.get(index).simpler().map(part -> with(index, part))));
  }

  private Stream<Piece> descendants() {
    return parts.stream().flatMap(part -> Stream.concat(Stream.of(part), part.descendants()));
  }

  private Piece with(int index, Piece part) {
    List<Piece> changed = new ArrayList<>(parts);
    changed.set(index, part);
    return new Piece(kind, template, changed, optional);
  }

  private String text() {
    String[] between = template.split("#", -1);
    StringBuilder text = new StringBuilder(between[0]);
    for (int i = 0; i < parts.size(); i++) {
      text.append(parts.get(i).text()).append(between[i + 1]);
    }
    return text.toString();
  }
}
