package dev.fletch.interop;

import dev.fletch.column.Column;
import dev.fletch.column.FixedBuilder;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.Rows;
import dev.fletch.error.ArgumentException;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.RawMemory;
import dev.fletch.type.Layout;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Brings decimals of any width to 64 or 128 bits, whichever their precision calls for. */
final class DecimalDecoder {
  private DecimalDecoder() {}

  static Column decode(Slice slice) {
    ArrowType.Decimal layout = (ArrowType.Decimal) slice.array().layout();
    int width = layout.getBitWidth() / Byte.SIZE;
    int wanted = slice.type().layout().width();
    if (layout.getScale() < 0
        || (width > 2 * Long.BYTES)
        || (width < wanted && wanted > Long.BYTES)) {
      return valueByValue(slice, width, layout.getScale());
    } else if (width == wanted) {
      return FixedDecoder.asTheyAre(slice);
    }
    return width < wanted ? FixedDecoder.convert(slice, width, value -> value) : narrow(slice);
  }

  /** The usual case: money in Arrow's 128 bits. */
  private static Column narrow(Slice slice) {
    Rows rows = slice.rows();
    Buffer narrowed = slice.memory().allocate(Layout.INT64.bytesFor(rows.size()));
    try (Buffer values = slice.values(1, 2 * Long.BYTES)) {
      long lost = 0;
      for (int i = 0; i < rows.size(); i++) {
        long address = values.address() + ((long) rows.get(i) << 4);
        long low = RawMemory.getLong(address);
        lost |= RawMemory.getLong(address + Long.BYTES) ^ (low >> 63);
        narrowed.setLong(i, low);
      }
      if (lost != 0) {
        // The excess may lie under nulls, where it does no harm.
        narrowed.close();
        return valueByValue(slice, 2 * Long.BYTES, slice.type().scale());
      }
    }
    return new FixedColumn(slice.type(), rows.size(), slice.validity(), narrowed);
  }

  private static Column valueByValue(Slice slice, int width, int scale) {
    byte[] bigEndian = new byte[width];
    try (Buffer values = slice.values(1, width);
        FixedBuilder builder = new FixedBuilder(slice.type(), slice.size(), slice.memory())) {
      for (int i = 0; i < slice.size(); i++) {
        long address = values.address() + (long) slice.rows().get(i) * width;
        for (int b = 0; b < width; b++) {
          bigEndian[width - 1 - b] = RawMemory.getByte(address + b);
        }
        builder.append(slice.isNull(i) ? null : new BigDecimal(new BigInteger(bigEndian), scale));
      }
      return slice.finish(builder);
    } catch (ArgumentException e) {
      throw new MalformedArrayException("the value " + e.getMessage());
    }
  }
}
