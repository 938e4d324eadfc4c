package dev.fletch.format.arrow;

import dev.fletch.column.Column;
import dev.fletch.column.FixedColumn;
import dev.fletch.execution.Tuning;
import dev.fletch.expression.Expression;
import dev.fletch.filter.Sieve;
import dev.fletch.filter.Sketch;
import dev.fletch.format.io.FileCache;
import dev.fletch.format.io.OpenFile;
import dev.fletch.scan.Conjunct;
import dev.fletch.scan.ScanFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The sketches that one scan sieves its chunks with. The second scan that keeps few rows by a
 * column makes that column's, so a file that is read once pays nothing. They are kept while the
 * file is unchanged and the heap has room.
 */
final class Sketches {
  private static final long CAPACITY = Runtime.getRuntime().maxMemory() / 16;
  private static final int BYTES_PER_CHUNK = 256;

  /** Past one row in this many, testing all values beats gathering the candidates. */
  private static final int SPARSE = 16;

  /** A column's sketches by first row, and the room that all of them will take. */
  private record Kept(Map<Long, Sketch> chunks, long bytes) {}

  private static final FileCache<Kept> CACHE = new FileCache<>(CAPACITY, Kept::bytes, kept -> {});

  private final OpenFile file;
  private final ArrowContents contents;
  private final ScanFilter filter;
  private final Tuning tuning;
  private final Map<Integer, Kept> columns = new HashMap<>();
  private @Nullable Sieve sieve;
  private boolean prepared;
  private volatile boolean useless;

  Sketches(OpenFile file, ArrowContents contents, ScanFilter filter, Tuning tuning) {
    this.file = file;
    this.contents = contents;
    this.filter = filter;
    this.tuning = tuning;
    this.useless = !tuning.pruning() || filter.request().positions() != null;
  }

  /** The sieve, while the scan keeps so few rows that it pays; else null. */
  @Nullable Sieve sieve() {
    return useless || filter.rowsToFillBatch() < (long) SPARSE * tuning.batchRows()
        ? null
        : prepare();
  }

  /** Whether so few rows are worth gathering. If they are not, the scan sieves no more. */
  boolean areFew(int candidates, int rowCount) {
    if (candidates > 2 * (rowCount / SPARSE) + 1) {
      useless = true;
    }
    return !useless;
  }

  /**
   * The sketch of a chunk's column, made from the values that {@code all} gives if there is none.
   */
  Sketch of(ArrowChunk chunk, int column, Supplier<Column> all) {
    Map<Long, Sketch> kept = Objects.requireNonNull(columns.get(column)).chunks;
    Sketch known = kept.get(chunk.firstRow);
    if (known != null && known.rowCount() == chunk.rowCount) {
      return known;
    }
    try (Column values = all.get()) {
      Sketch made = new Sketch((FixedColumn) values);
      // Other scans trust it without a look at the values.
      file.checkUnchanged();
      kept.put(chunk.firstRow, made);
      return made;
    }
  }

  private synchronized @Nullable Sieve prepare() {
    if (!prepared) {
      prepared = true;
      List<Expression> tests = new ArrayList<>();
      for (Conjunct conjunct : filter.conjuncts()) {
        tests.add(conjunct.expression());
      }
      Sieve found = Sieve.of(tests, contents.schema());
      sieve = found != null && findRoom(found.columns()) ? found : null;
    }
    return sieve;
  }

  private boolean findRoom(Set<Integer> wanted) {
    long bytes =
        Sketch.BYTES_PER_ROW * contents.rowCount()
            + (long) BYTES_PER_CHUNK * contents.batches().size();
    boolean askedBefore = !contents.sieved().addAll(wanted);
    if (!askedBefore || bytes * wanted.size() > CAPACITY / 2 || !file.version().isSettled()) {
      return false;
    }
    for (int column : wanted) {
      List<Object> variant = List.of(column, tuning.batchRows());
      columns.put(
          column,
          CACHE.get(
              file.source(),
              file.version(),
              variant,
              () -> new Kept(new ConcurrentHashMap<>(), bytes)));
    }
    return true;
  }
}
