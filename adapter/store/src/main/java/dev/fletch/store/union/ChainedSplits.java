package dev.fletch.store.union;

import dev.fletch.execution.Split;
import dev.fletch.execution.SplitStream;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The splits of several streams, one stream after another. A stream is opened when its turn comes
 * and closed with its last split, so only a few files are open however many there are.
 */
final class ChainedSplits implements SplitStream {
  /** An open stream, counted once by the chain and once by each split that is not yet read. */
  private final class Link {
    private final SplitStream stream;
    private final AtomicInteger users = new AtomicInteger(1);

    Link(SplitStream stream) {
      this.stream = stream;
    }

    Split lend(Split split) {
      users.incrementAndGet();
      return () -> split.open().onClose(this::release);
    }

    void release() {
      if (users.decrementAndGet() == 0 && open.remove(this)) {
        stream.close();
      }
    }
  }

  private final Iterator<Supplier<SplitStream>> waiting;
  private final Set<Link> open = ConcurrentHashMap.newKeySet();
  private @Nullable Link current;

  ChainedSplits(List<Supplier<SplitStream>> streams) {
    this.waiting = streams.iterator();
  }

  @Override
  public @Nullable Split next() {
    while (current != null || waiting.hasNext()) {
      Link link = current == null ? new Link(waiting.next().get()) : current;
      current = link;
      open.add(link);
      Split split = link.stream.next();
      if (split != null) {
        return link.lend(split);
      }
      current = null;
      link.release();
    }
    return null;
  }

  @Override
  public void close() {
    open.forEach(link -> link.stream.close());
    open.clear();
  }
}
