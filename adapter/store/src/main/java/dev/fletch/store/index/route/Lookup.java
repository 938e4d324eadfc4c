package dev.fletch.store.index.route;

import dev.fletch.store.index.part.IndexPart;
import dev.fletch.store.index.rows.RowSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The route chosen for some tests of one column, before any row is fetched.
 *
 * @param part the index that it reads, if any
 * @param fetch gives the candidates; null for a route that narrows nothing
 */
record Lookup(
    Route route, long chunks, @Nullable IndexPart part, @Nullable Supplier<RowSet> fetch) {
  static final Lookup SCAN = new Lookup(Route.SCAN, 0, null, null);
  static final Lookup PRESENCE = new Lookup(Route.PRESENCE, 0, null, null);
}
