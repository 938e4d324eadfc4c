package dev.fletch.format.arrow;

import dev.fletch.batch.Batch;
import dev.fletch.column.Column;
import dev.fletch.column.Columns;
import dev.fletch.column.Rows;
import dev.fletch.expression.Expression;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.IsNull;
import dev.fletch.expression.Not;
import dev.fletch.filter.Sieve;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.scan.Conjunct;
import dev.fletch.scan.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of one chunk or of several that follow each other. */
final class ArrowWindow implements Window {
  /** The {@code count} rows from {@code first} of a chunk, at {@code start} in the window. */
  private record Piece(ArrowChunk chunk, int first, int count, int start) {}

  private final List<Piece> pieces = new ArrayList<>();
  private final long firstRow;
  private final int rowCount;
  private final ScanColumns columns;
  private final boolean inMap;
  private final List<Buffer> held;
  private final Memory memory;

  /** A window on those of the chunks that hold these rows of the file. */
  ArrowWindow(
      List<ArrowChunk> chunks,
      long firstRow,
      int rowCount,
      ScanColumns columns,
      boolean inMap,
      List<Buffer> held,
      Memory memory) {
    this.firstRow = firstRow;
    this.rowCount = rowCount;
    this.columns = columns;
    this.inMap = inMap;
    this.held = held;
    this.memory = memory;
    for (ArrowChunk chunk : chunks) {
      long from = Math.max(firstRow, chunk.firstRow);
      long to = Math.min(firstRow + rowCount, chunk.firstRow + chunk.rowCount);
      if (from < to) {
        pieces.add(
            new Piece(
                chunk, (int) (from - chunk.firstRow), (int) (to - from), (int) (from - firstRow)));
      }
    }
  }

  @Override
  public long firstRow() {
    return firstRow;
  }

  @Override
  public int rowCount() {
    return rowCount;
  }

  @Override
  public Rows candidates() {
    Sieve sieve = inMap ? columns.sketches().sieve() : null;
    if (sieve == null) {
      return Rows.all(rowCount);
    }
    Rows[] parts = new Rows[pieces.size()];
    int[] starts = new int[parts.length];
    int count = 0;
    for (int i = 0; i < parts.length; i++) {
      Piece piece = pieces.get(i);
      parts[i] = columns.candidates(sieve, piece.chunk, held).within(piece.first, piece.count);
      starts[i] = piece.start;
      count += parts[i].size();
    }
    return columns.sketches().areFew(count, rowCount)
        ? Rows.concat(parts, starts)
        : Rows.all(rowCount);
  }

  /**
   * A test for null needs only the validity bits. Any other reads a wide window in place, a chunk
   * at a time, so that what it has to convert stays in the core's cache.
   */
  @Override
  public @Nullable Rows select(Conjunct conjunct, Rows rows) {
    boolean negated = conjunct.expression() instanceof Not;
    Expression test = negated ? conjunct.expression().operands().get(0) : conjunct.expression();
    boolean forNull = test instanceof IsNull nulls && nulls.operand() instanceof FieldRef;
    if (!forNull && !(inMap && pieces.size() > 1 && rows.size() == rowCount)) {
      return null;
    }
    Rows[] parts = new Rows[pieces.size()];
    int[] starts = new int[parts.length];
    for (int i = 0; i < parts.length; i++) {
      Piece piece = pieces.get(i);
      Rows part = forNull ? validRows(piece, conjunct.columns().get(0)) : select(conjunct, piece);
      if (part == null) {
        return null;
      }
      parts[i] = part;
      starts[i] = piece.start;
    }
    Rows found = parts.length == 1 ? parts[0] : Rows.concat(parts, starts);
    if (!forNull) {
      return found;
    }
    return negated ? rows.intersect(found) : rows.minus(found);
  }

  @Override
  public Column read(int column, Rows rows) {
    if (rows.size() < rowCount) {
      Column gathered = columns.gather(column, firstRow, rows);
      if (gathered != null) {
        return gathered;
      }
    }
    List<Column> parts = new ArrayList<>();
    try {
      for (Piece piece : pieces) {
        Rows own = rows.within(piece.start, piece.count);
        if (!own.isEmpty()) {
          parts.add(columns.decode(piece.chunk, column, piece.first, piece.count, own, held));
        }
      }
      return Columns.concat(columns.type(column), parts, memory);
    } finally {
      parts.forEach(Column::close);
    }
  }

  private @Nullable Rows validRows(Piece piece, int column) {
    return columns.validRows(piece.chunk, column, piece.first, piece.count, held).orElse(null);
  }

  private Rows select(Conjunct conjunct, Piece piece) {
    List<Column> values = new ArrayList<>();
    for (int column : conjunct.columns()) {
      values.add(
          columns.decode(
              piece.chunk, column, piece.first, piece.count, Rows.all(piece.count), held));
    }
    try (Batch input = conjunct.input(values, piece.count, memory)) {
      return conjunct.select(input);
    }
  }
}
