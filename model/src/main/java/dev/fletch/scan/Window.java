package dev.fletch.scan;

import dev.fletch.column.Column;
import dev.fletch.column.Rows;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a source that are not yet decoded. */
public interface Window {
  /** The position in the table of the first row. It is asked for only by requests on positions. */
  long firstRow();

  int rowCount();

  /** Rows among which are all that pass the scan's conjuncts. */
  default Rows candidates() {
    return Rows.all(rowCount());
  }

  /**
   * Decodes one column, by its position in the table. It is asked for at most once, and never for
   * no rows. The result has a value for each of {@code rows} or, if that is cheaper, for every row
   * of the window.
   */
  Column read(int column, Rows rows);

  /**
   * Those of {@code rows} that pass, where the source can tell without decoding values, as from
   * dictionary ids; else null. It is not asked once one of the conjunct's columns has been read.
   */
  default @Nullable Rows select(Conjunct conjunct, Rows rows) {
    return null;
  }
}
