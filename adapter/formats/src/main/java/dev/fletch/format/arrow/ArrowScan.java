package dev.fletch.format.arrow;

import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Split;
import dev.fletch.execution.SplitStream;
import dev.fletch.format.io.OpenFile;
import dev.fletch.scan.ChunkFilter;
import dev.fletch.scan.ScanFilter;
import dev.fletch.source.ScanRequest;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One scan of a file: its record batches, cut into chunks, less those that bounds rule out. */
final class ArrowScan implements SplitStream {
  private static final int WINDOWS_PER_CHUNK = 8;

  private final OpenFile file;
  private final ArrowContents contents;
  private final IntPredicate held;
  private final ScanFilter filter;
  private final QueryContext context;
  private final FileBuffers buffers;
  private final Dictionaries dictionaries;
  private int batch;
  private int offset;
  private long firstRow;

  ArrowScan(
      OpenFile file,
      ArrowContents contents,
      IntPredicate held,
      ScanRequest request,
      QueryContext context) {
    this.file = file;
    this.contents = contents;
    this.held = held;
    this.context = context;
    this.filter = new ScanFilter(request, contents.schema(), context);
    this.buffers = new FileBuffers(file, context.memory(), request.metrics());
    this.dictionaries = new Dictionaries(buffers, contents.oldUnions(), context.memory());
    if (contents.unfinished()) {
      context.warn(
          file.source().name() + " lacks the end marker of a stream, so it may be incomplete");
    }
  }

  @Override
  public @Nullable Split next() {
    while (batch < contents.batches().size()) {
      RecordHeader header = contents.batches().get(batch);
      if (!held.test(batch)) {
        firstRow += header.rowCount();
        batch++;
        continue;
      }
      // A compressed buffer is unpacked whole, so its batch is not shared out.
      long most =
          header.codec() == RecordHeader.PLAIN
              ? (long) WINDOWS_PER_CHUNK * context.tuning().batchRows()
              : Long.MAX_VALUE;
      int count = (int) Math.min(most, header.rowCount() - offset);
      ChunkReader.Range range = new ChunkReader.Range(header, offset, count, firstRow);
      firstRow += count;
      offset += count;
      if (offset == header.rowCount()) {
        batch++;
        offset = 0;
      }
      Optional<ChunkFilter> chunk =
          filter.enter(
              range.firstRow(),
              count,
              column -> contents.bounds().get(range.firstRow(), count, column));
      if (chunk.isPresent()) {
        return () -> new ChunkReader(file, contents, dictionaries, range, chunk.get(), context);
      }
    }
    return null;
  }

  @Override
  public void close() {
    try (file;
        buffers) {
      dictionaries.close();
    }
  }
}
