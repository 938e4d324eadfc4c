package dev.fletch.execution;

import dev.fletch.batch.BatchReader;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Splits in row order, made as they are asked for. One thread at a time calls it. */
public interface SplitStream extends AutoCloseable {
  /** The next split, or null at the end. Earlier splits may still be unread. */
  @Nullable Split next();

  /** True only if {@link #next} will give null, which spares a reader waking a thread for it. */
  default boolean isDrained() {
    return false;
  }

  /** Frees what the splits share, at the end or before. */
  @Override
  default void close() {}

  /** A stream of these splits. */
  static SplitStream of(List<? extends Split> splits) {
    Iterator<? extends Split> left = splits.iterator();
    return new SplitStream() {
      @Override
      public @Nullable Split next() {
        return left.hasNext() ? left.next() : null;
      }

      @Override
      public boolean isDrained() {
        return !left.hasNext();
      }
    };
  }

  /** The same splits, each read through a wrapper. */
  default SplitStream map(UnaryOperator<BatchReader> wrap) {
    SplitStream input = this;
    return new SplitStream() {
      @Override
      public @Nullable Split next() {
        Split split = input.next();
        return split == null ? null : () -> wrap.apply(split.open());
      }

      @Override
      public boolean isDrained() {
        return input.isDrained();
      }

      @Override
      public void close() {
        input.close();
      }
    };
  }

  /** The same splits, with one more action after closing. */
  default SplitStream onClose(Runnable action) {
    SplitStream input = this;
    return new SplitStream() {
      @Override
      public @Nullable Split next() {
        return input.next();
      }

      @Override
      public boolean isDrained() {
        return input.isDrained();
      }

      @Override
      public void close() {
        try {
          input.close();
        } finally {
          action.run();
        }
      }
    };
  }
}
