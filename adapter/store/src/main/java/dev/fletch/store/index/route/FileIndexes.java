package dev.fletch.store.index.route;

import dev.fletch.error.FletchException;
import dev.fletch.index.IndexKind;
import dev.fletch.store.index.part.IndexPart;
import dev.fletch.type.Field;
import java.util.Optional;

/** The indexes of one file, as a router sees them. */
public interface FileIndexes {
  /** The part of a kind for a column, if there is one that is fresh and readable. */
  Optional<IndexPart> find(Field column, IndexKind kind);

  /** Reports a part that turned out to be damaged, so that it is not found again. */
  void discard(IndexPart part, FletchException cause);
}
