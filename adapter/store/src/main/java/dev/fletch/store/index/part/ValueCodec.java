package dev.fletch.store.index.part;

import dev.fletch.column.BinaryColumn;
import dev.fletch.column.BytesBuilder;
import dev.fletch.column.Column;
import dev.fletch.column.ColumnBuilder;
import dev.fletch.column.FixedBuilder;
import dev.fletch.column.FixedColumn;
import dev.fletch.memory.Memory;
import dev.fletch.type.DataType;
import dev.fletch.type.Layout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.stream.IntStream;

/** The stored form of flat values without nulls: little-endian words, or a length and bytes. */
final class ValueCodec {
  private ValueCodec() {}

  static byte[] encode(Column column) {
    ByteBuffer bytes = ByteBuffer.allocate(size(column)).order(ByteOrder.LITTLE_ENDIAN);
    if (column instanceof BinaryColumn text) {
      for (int row = 0; row < text.length(); row++) {
        bytes.putInt(text.size(row)).put(text.getBytes(row));
      }
    } else if (column instanceof FixedColumn fixed && fixed.layout() == Layout.BIT) {
      for (int row = 0; row < fixed.length(); row++) {
        bytes.put((byte) (fixed.getBoolean(row) ? 1 : 0));
      }
    } else {
      bytes.put(((FixedColumn) column).values().view(0, bytes.capacity()));
    }
    return bytes.array();
  }

  /** Reads {@code count} values. Reading past the buffer's end is an unchecked exception. */
  static Column decode(DataType type, int count, ByteBuffer bytes, Memory memory) {
    Objects.checkIndex(count, bytes.remaining() + 1);
    try (ColumnBuilder builder = ColumnBuilder.of(type, count, memory)) {
      for (int row = 0; row < count; row++) {
        if (builder instanceof BytesBuilder text) {
          int size = Objects.checkIndex(bytes.getInt(), bytes.remaining() + 1);
          text.appendBytes(bytes.array(), bytes.position(), size);
          bytes.position(bytes.position() + size);
        } else {
          decodeFixed((FixedBuilder) builder, bytes);
        }
      }
      return builder.build();
    }
  }

  private static void decodeFixed(FixedBuilder builder, ByteBuffer bytes) {
    switch (builder.type().layout()) {
      case BIT -> builder.appendBoolean(bytes.get() != 0);
      case INT32, FLOAT32 -> builder.appendInt(bytes.getInt());
      case INT128 -> {
        long low = bytes.getLong();
        builder.appendInt128(bytes.getLong(), low);
      }
      default -> builder.appendLong(bytes.getLong());
    }
  }

  private static int size(Column column) {
    if (column instanceof BinaryColumn text) {
      return Math.toIntExact(
          IntStream.range(0, text.length()).mapToLong(row -> 4L + text.size(row)).sum());
    }
    return Math.multiplyExact(column.length(), Math.max(column.type().layout().width(), 1));
  }
}
