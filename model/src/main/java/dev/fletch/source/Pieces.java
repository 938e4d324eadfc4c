package dev.fletch.source;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some of a file's row groups, record batches or ranges of text. Unlike a scan's splits, which
 * depend on threads and on what was pruned, a piece's number means the same rows in every process.
 *
 * @param count how many pieces the file has
 * @param numbers the pieces that are meant, ascending from 0
 * @param inference what a format that infers its types decided, in a form of its own
 */
public record Pieces(int count, List<Integer> numbers, @Nullable Serializable inference)
    implements Serializable {
  /** All of a file that cannot be divided. */
  public static final Pieces WHOLE = new Pieces(1, List.of(0), null);

  public Pieces {
    numbers = List.copyOf(numbers);
  }

  /** Those of so many pieces whose numbers pass a test. */
  public static Pieces where(int count, IntPredicate test) {
    return new Pieces(count, IntStream.range(0, count).filter(test).boxed().toList(), null);
  }

  public Pieces withInference(Serializable decided) {
    return new Pieces(count, numbers, decided);
  }

  /** A run of these pieces, by their places in {@link #numbers}. */
  public Pieces slice(int from, int to) {
    return new Pieces(count, numbers.subList(from, to), inference);
  }

  public boolean contains(int number) {
    return Collections.binarySearch(numbers, number) >= 0;
  }
}
