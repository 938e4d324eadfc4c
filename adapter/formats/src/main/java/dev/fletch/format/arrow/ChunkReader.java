package dev.fletch.format.arrow;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.column.Column;
import dev.fletch.column.Columns;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Tuning;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.IsNull;
import dev.fletch.expression.Not;
import dev.fletch.format.io.OpenFile;
import dev.fletch.interop.ArrayDecoder;
import dev.fletch.interop.ArrowArray;
import dev.fletch.interop.MalformedArrayException;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.scan.ChunkFilter;
import dev.fletch.scan.Conjunct;
import dev.fletch.scan.Window;
import dev.fletch.scan.WindowReader;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one chunk of a record batch.
 *
 * <p>Conditions read the map in place. The rows that pass are copied out of it, and given out only
 * once the file is seen to be unchanged, so rewriting a file can never alter a result.
 */
final class ChunkReader implements BatchReader {
  /** Rows of a record batch, and the position in the file of the first. */
  record Range(RecordHeader header, int offset, int rowCount, long firstRow) {}

  /** How many windows' rows wait for one look at the file's version. */
  private static final int WINDOWS_PER_CHECK = 8;

  private final OpenFile file;
  private final ArrowContents contents;
  private final Range range;
  private final Memory memory;
  private final ArrayReader.Parts parts;
  private final BatchReader windows;
  private final List<Buffer> held = new ArrayList<>();
  private final Map<Integer, ArrowArray> arrays = new HashMap<>();
  private final Map<Integer, BoundsMemo.Observer> observers = new HashMap<>();
  private final Deque<Batch> checked = new ArrayDeque<>();
  private boolean ended;

  ChunkReader(
      OpenFile file,
      ArrowContents contents,
      Dictionaries dictionaries,
      Range range,
      ChunkFilter filter,
      QueryContext context) {
    this.file = file;
    this.contents = contents;
    this.range = range;
    this.memory = context.memory();
    this.parts = dictionaries.partsOf(range.header, held);
    this.windows =
        new WindowReader(filter, range.rowCount, context, ArrayWindow::new)
            .widening()
            .forRowsOf(range.header.bytesPerRow());
    for (Conjunct conjunct : filter.conjuncts()) {
      for (int column : conjunct.columns()) {
        DataType type = contents.schema().field(column).type();
        observers.computeIfAbsent(
            column,
            unused -> contents.bounds().observe(range.firstRow, range.rowCount, column, type));
      }
    }
  }

  @Override
  public @Nullable Batch next() {
    if (checked.isEmpty() && !ended) {
      try {
        readAhead();
        file.checkUnchanged();
      } catch (MalformedArrayException e) {
        file.checkUnchanged();
        throw file.damaged(String.valueOf(e.getMessage()));
      } catch (InternalError e) {
        // The JVM's report of a mapped page that the file no longer has.
        throw file.changed();
      }
      if (ended) {
        observers.values().forEach(BoundsMemo.Observer::finish);
      }
    }
    return checked.poll();
  }

  @Override
  public void close() {
    windows.close();
    checked.forEach(Batch::close);
    held.forEach(Buffer::close);
  }

  private void readAhead() {
    long bytes = 0;
    while (!ended && checked.size() < WINDOWS_PER_CHECK && bytes < Tuning.BATCH_BYTES) {
      try (Batch batch = windows.next()) {
        ended = batch == null;
        if (batch != null) {
          List<Column> owned = batch.columns().stream().map(this::detach).toList();
          checked.add(new Batch(batch.schema(), batch.rowCount(), owned, memory));
          bytes += checked.getLast().byteSize();
        }
      }
    }
  }

  private Column detach(Column column) {
    boolean[] mapped = {false};
    column.forEachBuffer(buffer -> mapped[0] |= buffer.isWrapped());
    return mapped[0] ? Columns.copy(column, memory) : column.retain();
  }

  private ArrowArray array(int column) {
    ArrayReader reader = new ArrayReader(range.header, contents.oldUnions());
    contents.fields().subList(0, column).forEach(reader::skip);
    Field field = contents.schema().field(column);
    ArrowArray array = reader.read(contents.fields().get(column), field.type(), parts);
    if (array.hasNulls() && !field.nullable()) {
      throw new MalformedArrayException(
          "column '" + field.name() + "' is declared not null, but has nulls");
    }
    return array;
  }

  private final class ArrayWindow implements Window {
    private final int offset;
    private final int rowCount;

    ArrayWindow(int offset, int rowCount) {
      this.offset = offset;
      this.rowCount = rowCount;
    }

    @Override
    public long firstRow() {
      return range.firstRow + offset;
    }

    @Override
    public int rowCount() {
      return rowCount;
    }

    /** A test for null needs only the validity bits. */
    @Override
    public @Nullable Rows select(Conjunct conjunct, Rows rows) {
      Expression test =
          conjunct.expression() instanceof Not not ? not.operand() : conjunct.expression();
      if (!(test instanceof IsNull nulls && nulls.operand() instanceof FieldRef)) {
        return null;
      }
      ArrowArray array = arrays.computeIfAbsent(conjunct.columns().get(0), ChunkReader.this::array);
      return ArrayDecoder.validRows(array, (long) range.offset + offset, rowCount, memory)
          .map(
              valid ->
                  conjunct.expression() instanceof Not ? rows.intersect(valid) : rows.minus(valid))
          .orElse(null);
    }

    @Override
    public Column read(int column, Rows rows) {
      ArrowArray array = arrays.computeIfAbsent(column, ChunkReader.this::array);
      Column values =
          ArrayDecoder.decode(array, (long) range.offset + offset, rowCount, rows, memory);
      BoundsMemo.Observer observer = observers.get(column);
      if (observer != null && rows.size() == rowCount) {
        observer.see((FixedColumn) values);
      }
      return values;
    }
  }
}
