package dev.fletch.format.arrow;

import dev.fletch.column.Column;
import dev.fletch.column.Rows;
import dev.fletch.execution.QueryContext;
import dev.fletch.filter.Sieve;
import dev.fletch.format.io.OpenFile;
import dev.fletch.interop.ArrayDecoder;
import dev.fletch.interop.ArrowArray;
import dev.fletch.interop.FlatArrays;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.scan.ScanFilter;
import dev.fletch.source.ScanMetrics;
import dev.fletch.type.DataType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the columns of one scan, by the shortest way that each allows. */
final class ScanColumns implements AutoCloseable {
  private final ArrowContents contents;
  private final FileBuffers buffers;
  private final Dictionaries dictionaries;
  private final ScanMetrics metrics;
  private final Memory memory;
  private final @Nullable FlatArrays[] flat;
  private final boolean mapped;
  private final Sketches sketches;
  private long flatBytesPerRow;
  private boolean allFlat = true;

  ScanColumns(OpenFile file, ArrowContents contents, ScanFilter filter, QueryContext context) {
    this.contents = contents;
    this.memory = context.memory();
    this.sketches = new Sketches(file, contents, filter, context.tuning());
    this.metrics = filter.request().metrics();
    this.buffers = new FileBuffers(file, memory, metrics);
    this.dictionaries = new Dictionaries(buffers, contents.oldUnions(), memory);
    this.mapped = buffers.isMapped();
    this.flat = new FlatArrays[contents.schema().size()];
    for (int column : filter.columns()) {
      FlatArrays arrays = buffers.flat(contents, column);
      flat[column] = arrays;
      allFlat &= arrays != null;
      flatBytesPerRow += arrays == null ? 0 : arrays.bytesPerRow();
    }
  }

  /** Whether a batch's values can be tested where they lie. */
  boolean liesInMap(RecordHeader batch) {
    return mapped && batch.codec() == RecordHeader.PLAIN;
  }

  /** About the most that the scan reads of an average row of a batch. */
  long bytesPerRow(RecordHeader batch) {
    return Math.max(1, allFlat ? flatBytesPerRow : batch.bytesPerRow());
  }

  /**
   * Some of the {@code count} rows from {@code first} of a chunk. They may stay in the map.
   *
   * @param held where it puts what the caller must close once the chunk has been read
   */
  Column decode(ArrowChunk chunk, int column, int first, int count, Rows rows, List<Buffer> held) {
    FlatArrays arrays = flat[column];
    Column values;
    if (arrays != null && rows.size() == count) {
      metrics.bytesRead().add(count * arrays.bytesPerRow());
      values = arrays.view(chunk.batch, chunk.offset + first, count, memory);
    } else {
      ArrowArray array = chunk.array(column, dictionaries, held);
      values = ArrayDecoder.decode(array, (long) chunk.offset + first, count, rows, memory);
    }
    if (rows.size() == count) {
      chunk.see(column, chunk.firstRow + first, values);
    }
    return values;
  }

  /** A copy of rows of any chunks, counted from a row of the file; null if it must be decoded. */
  @Nullable Column gather(int column, long firstRow, Rows rows) {
    FlatArrays arrays = flat[column];
    if (arrays == null) {
      return null;
    }
    metrics.bytesRead().add(rows.size() * arrays.bytesPerRow());
    return arrays.gather(firstRow, rows, memory);
  }

  /** See {@link ArrayDecoder#validRows}. */
  Optional<Rows> validRows(ArrowChunk chunk, int column, int first, int count, List<Buffer> held) {
    return ArrayDecoder.validRows(
        chunk.array(column, dictionaries, held), (long) chunk.offset + first, count, memory);
  }

  Sketches sketches() {
    return sketches;
  }

  /** The rows of a whole chunk that a sieve leaves. */
  Rows candidates(Sieve sieve, ArrowChunk chunk, List<Buffer> held) {
    Rows all = Rows.all(chunk.rowCount);
    return sieve.candidates(
        column ->
            sketches.of(chunk, column, () -> decode(chunk, column, 0, chunk.rowCount, all, held)));
  }

  DataType type(int column) {
    return contents.schema().field(column).type();
  }

  @Override
  public void close() {
    try (buffers) {
      dictionaries.close();
    }
  }
}
