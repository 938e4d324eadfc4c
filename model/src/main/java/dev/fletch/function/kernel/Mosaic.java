package dev.fletch.function.kernel;

import dev.fletch.batch.Batch;
import dev.fletch.cast.PerEntry;
import dev.fletch.column.Bits;
import dev.fletch.column.Column;
import dev.fletch.column.Columns;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.compute.Computation;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.Memory;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Assembles one column from parts that were computed for different rows. A later part covers an
 * earlier one, and every row must get some part.
 */
public final class Mosaic implements AutoCloseable {
  private final DataType type;
  private final int count;
  private final Memory memory;
  private final List<Rows> places = new ArrayList<>();
  private final List<Column> parts = new ArrayList<>();

  public Mosaic(DataType type, int count, Memory memory) {
    this.type = type;
    this.count = count;
    this.memory = memory;
  }

  /** Computes a part for some of {@code rows}, given by their indexes in it, and lends it. */
  public Column compute(Computation value, Batch input, Rows rows, Rows indexes) {
    Column part =
        value instanceof Constant constant
            ? constant.single(memory)
            : value.compute(input, rows.pick(indexes));
    places.add(indexes);
    parts.add(part);
    return part;
  }

  /** The column, which the caller closes. */
  public Column build() {
    if (count == 0) {
      return Columns.nulls(type, 0, memory);
    }
    Column last = parts.get(parts.size() - 1);
    if (last.length() == count && places.get(places.size() - 1).size() == count) {
      return last.retain();
    }
    return type.layout().width() == 0 ? gather() : scatter();
  }

  @Override
  public void close() {
    parts.forEach(Column::close);
  }

  private Column gather() {
    int[] sources = new int[count];
    int start = 0;
    for (int part = 0; part < parts.size(); part++) {
      Rows place = places.get(part);
      int mask = mask(part);
      for (int i = 0; i < place.size(); i++) {
        sources[place.get(i)] = start + (i & mask);
      }
      start += parts.get(part).length();
    }
    try (Column all = Columns.concat(type, parts, memory)) {
      return PerEntry.spread(all, sources, memory);
    }
  }

  private Column scatter() {
    Buffer values = memory.allocate(type.layout().bytesFor(count));
    for (int part = 0; part < parts.size(); part++) {
      copy(((FixedColumn) parts.get(part)).values(), mask(part), places.get(part), values);
    }
    return new FixedColumn(type, count, validity(), values);
  }

  private void copy(Buffer from, int mask, Rows place, Buffer to) {
    int width = type.layout().width();
    int size = place.size();
    if (place.isDense() && mask != 0) {
      RawMemory.copy(from.address(), to.address(), (long) size * width);
    } else if (place.isDense() && isZero(from, width)) {
      RawMemory.fill(to.address(), (long) size * width, (byte) 0);
    } else if (width == Integer.BYTES) {
      for (int i = 0; i < size; i++) {
        to.setInt(place.get(i), from.getInt(i & mask));
      }
    } else if (width == Long.BYTES) {
      for (int i = 0; i < size; i++) {
        to.setLong(place.get(i), from.getLong(i & mask));
      }
    } else {
      for (int i = 0; i < size; i++) {
        to.setLong(2 * place.get(i), from.getLong(2 * (i & mask)));
        to.setLong(2 * place.get(i) + 1, from.getLong(2 * (i & mask) + 1));
      }
    }
  }

  private static boolean isZero(Buffer value, int width) {
    int bits = 0;
    for (int i = 0; i < width / Integer.BYTES; i++) {
      bits |= value.getInt(i);
    }
    return bits == 0;
  }

  private @Nullable Buffer validity() {
    long[] nulls = null;
    for (int part = 0; part < parts.size(); part++) {
      Column column = parts.get(part);
      Rows place = places.get(part);
      if (nulls != null) {
        Bits.andNot(nulls, place.toBits(count));
      }
      if (column.validity() != null) {
        nulls = nulls == null ? new long[Bits.words(count)] : nulls;
        Rows missing =
            mask(part) != 0 ? place.pick(nullRows(column)) : column.isNull(0) ? place : Rows.none();
        Bits.or(nulls, missing.toBits(count));
      }
    }
    return nulls == null || Bits.count(nulls) == 0
        ? null
        : Bits.write(Bits.not(nulls, count), memory);
  }

  /** The rows of a column that are null. */
  public static Rows nullRows(Column column) {
    return Rows.ofBits(Bits.not(Bits.read(column.validity(), column.length()), column.length()));
  }

  /** All ones for a part with a value for each row, and zero for a constant. */
  private int mask(int part) {
    return parts.get(part).length() == places.get(part).size() ? -1 : 0;
  }
}
