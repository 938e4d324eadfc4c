package dev.fletch.execution;

import org.jspecify.annotations.Nullable;

/** Lets several threads draw from one stream, and tells each which split it got. */
final class NumberedSplits {
  record Entry(int number, Split split) {}

  private final SplitStream splits;
  private int count;
  private boolean ended;

  NumberedSplits(SplitStream splits) {
    this.splits = splits;
  }

  /** The next split, or null once the stream has ended or failed. */
  synchronized @Nullable Entry next() {
    if (ended) {
      return null;
    }
    ended = true;
    Split split = splits.next();
    ended = split == null;
    return split == null ? null : new Entry(count++, split);
  }
}
