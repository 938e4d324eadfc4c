package dev.fletch.format.parquet.column;

import dev.fletch.column.Column;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.type.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a top-level column of single values. */
public final class FlatReader implements ColumnReader {
  /** Ids that a filter decoded, kept for when the values of the same rows are wanted. */
  private record Sifted(long firstRow, Rows rows, Column ids, PageValues page) {}

  private final ChunkPages pages;
  private final Memory memory;
  private @Nullable Sifted sifted;

  /** In the page that starts at {@code countedPage}, the values before the row {@code counted}. */
  private long countedPage = -1;

  private int counted;
  private int valuesBefore;

  /** Takes ownership of the pages. */
  public FlatReader(ChunkPages pages) {
    this.pages = pages;
    this.memory = pages.memory();
  }

  /** The chunk's dictionary; null if it has none. */
  public @Nullable ChunkDictionary dictionary() {
    return pages.dictionary();
  }

  /** The dictionary of these rows, if they all lie in one page that is encoded by it; else null. */
  public @Nullable ChunkDictionary dictionaryOf(long firstRow, Rows rows) {
    if (sifted != null && sifted.firstRow == firstRow) {
      return sifted.page.dictionary();
    }
    DataPage page = pages.seek(firstRow + rows.get(0));
    return firstRow + rows.end() <= page.endRow() ? page.values().dictionary() : null;
  }

  /**
   * Those of some rows whose entries are in a set; {@link #dictionaryOf} must have accepted them.
   * They can still be read, or sifted again, afterwards.
   */
  public Rows sift(long firstRow, Rows rows, EntrySet entries) {
    if (entries.isEmpty()) {
      return Rows.none();
    }
    Sifted known = sifted;
    if (known == null || known.firstRow != firstRow) {
      DataPage page = pages.seek(firstRow + rows.get(0));
      if (entries.hasEveryEntry() && page.definitions() == null) {
        return rows;
      }
      forgetSifted();
      known =
          new Sifted(firstRow, rows, readPart(page, firstRow, rows, 0, rows.size()), page.values());
      sifted = known;
    }
    try (Column ids = idsOf(known, rows)) {
      return rows.pick(entries.select((FixedColumn) ids));
    }
  }

  @Override
  public Column read(long firstRow, Rows rows) {
    if (sifted != null && sifted.firstRow == firstRow) {
      return sifted.page.resolve(idsOf(sifted, rows));
    }
    List<Column> parts = new ArrayList<>(2);
    for (int done = 0; done < rows.size(); ) {
      DataPage page = pages.seek(firstRow + rows.get(done));
      int end = countBefore(rows, page.endRow() - firstRow);
      parts.add(page.values().resolve(readPart(page, firstRow, rows, done, end)));
      done = end;
    }
    return PageParts.join(pages.leaf().field().type(), parts, memory);
  }

  @Override
  public void close() {
    forgetSifted();
    pages.close();
  }

  private Column idsOf(Sifted known, Rows rows) {
    return rows.size() == known.rows.size()
        ? known.ids.retain()
        : known.ids.select(known.rows.locate(rows), memory);
  }

  private void forgetSifted() {
    if (sifted != null) {
      sifted.ids.close();
      sifted = null;
    }
  }

  private static int countBefore(Rows rows, long limit) {
    if (limit >= rows.end()) {
      return rows.size();
    } else if (rows.isDense()) {
      return (int) limit;
    }
    int found = Arrays.binarySearch(rows.positions(), 0, rows.size(), (int) limit);
    return found >= 0 ? found : -found - 1;
  }

  /**
   * The values or ids of the rows from index {@code from} up to {@code to}, which lie in a page.
   */
  private Column readPart(DataPage page, long firstRow, Rows rows, int from, int to) {
    int origin = (int) (firstRow - page.firstRow());
    int start = origin + rows.get(from);
    int count = to - from;
    boolean run = rows.get(to - 1) - rows.get(from) == count - 1;
    Buffer validity = page.definitions();
    if (validity == null && (run || (from == 0 && origin >= 0 && rows.get(0) < Long.SIZE))) {
      return run
          ? page.values().read(start, Rows.all(count))
          : page.values().read(origin, rows.first(to));
    } else if (validity == null) {
      int[] places = new int[count];
      for (int i = 0; i < count; i++) {
        places[i] = origin + rows.get(from + i) - start;
      }
      return page.values().read(start, Rows.of(places, count));
    }
    int firstValue = valuesBefore(page, validity, start);
    if (run) {
      Rows wanted = Rows.all(valuesBefore(page, validity, start + count) - firstValue);
      Buffer kept = Validity.slice(validity, start, count, memory);
      return Validity.spread(page.values().read(firstValue, wanted), kept, count, memory);
    }
    Buffer kept = memory.allocateZeroed(Layout.BIT.bytesFor(count));
    int[] places = new int[count];
    int present = 0;
    for (int i = 0; i < count; i++) {
      int row = origin + rows.get(from + i);
      long bit = (validity.getLong(row >>> 6) >>> row) & 1;
      kept.setLong(i >>> 6, kept.getLong(i >>> 6) | bit << i);
      places[present] = valuesBefore(page, validity, row) - firstValue;
      present += (int) bit;
    }
    Column values = page.values().read(firstValue, Rows.of(places, present));
    return Validity.spread(values, kept, count, memory);
  }

  /** Rows are asked for in ascending order, so whole words are counted once. */
  private int valuesBefore(DataPage page, Buffer validity, int row) {
    if (countedPage != page.firstRow()) {
      countedPage = page.firstRow();
      counted = 0;
      valuesBefore = 0;
    }
    for (; row - counted >= Long.SIZE; counted += Long.SIZE) {
      valuesBefore += Long.bitCount(validity.getLong(counted >>> 6));
    }
    return valuesBefore + Validity.below(validity, row);
  }
}
