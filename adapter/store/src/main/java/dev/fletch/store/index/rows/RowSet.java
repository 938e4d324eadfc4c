package dev.fletch.store.index.rows;

import dev.fletch.column.Rows;
import dev.fletch.source.RowPositions;
import java.util.PrimitiveIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Rows of one file, which never change. A few are kept as a list, since a bitmap spends an object
 * on each 65,536 rows that hold one, and a scan wants a list again.
 */
public sealed interface RowSet extends RowPositions permits ListedRows, BitmapRows {
  static RowSet none() {
    return of(Rows.none());
  }

  static RowSet of(Rows rows) {
    return new ListedRows(rows);
  }

  /** Takes over a bitmap, which must not be changed again. */
  static RowSet of(RoaringBitmap rows) {
    return new BitmapRows(rows, rows.getCardinality());
  }

  int size();

  /** The positions, ascending. */
  PrimitiveIterator.OfInt iterator();

  /** The same rows as a bitmap, which must not be changed. */
  RoaringBitmap bitmap();

  default boolean isEmpty() {
    return size() == 0;
  }

  default RowSet and(RowSet other) {
    return of(RoaringBitmap.and(bitmap(), other.bitmap()));
  }

  default RowSet or(RowSet other) {
    return of(RoaringBitmap.or(bitmap(), other.bitmap()));
  }

  @Override
  default long mostRows() {
    return size();
  }
}
