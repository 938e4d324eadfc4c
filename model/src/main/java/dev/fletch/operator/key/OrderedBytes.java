package dev.fletch.operator.key;

import dev.fletch.column.BinaryColumn;
import dev.fletch.column.BytesBuilder;
import dev.fletch.column.Column;
import dev.fletch.column.ColumnBuilder;
import dev.fletch.column.FixedBuilder;
import dev.fletch.column.FixedColumn;
import dev.fletch.column.ListBuilder;
import dev.fletch.column.ListColumn;
import dev.fletch.column.StructBuilder;
import dev.fletch.column.StructColumn;
import dev.fletch.execution.QueryContext;
import dev.fletch.memory.Memory;
import dev.fletch.memory.RawMemory;
import dev.fletch.operator.stream.Pacing;
import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import dev.fletch.type.ValueOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Values of any type as bytes whose unsigned order is {@link ValueOrder}, so that what operators do
 * for text serves nested values too. Text stands for itself.
 */
public final class OrderedBytes {
  private static final byte END = 0;
  private static final byte PRESENT = 1;
  private static final byte ABSENT = 2;

  private byte[] bytes = new byte[64];
  private int size;

  private OrderedBytes() {}

  /** The bytes of each value, with the same nulls. */
  public static BinaryColumn encode(Column column, Memory memory) {
    return encode(column, memory, row -> {});
  }

  /** As the other, for a column so long that the query may be cancelled meanwhile. */
  public static BinaryColumn encode(Column column, QueryContext context) {
    return encode(column, context.memory(), row -> Pacing.check(row, context));
  }

  private static BinaryColumn encode(Column column, Memory memory, IntConsumer onRow) {
    if (column instanceof BinaryColumn text) {
      text.retain();
      return text;
    }
    OrderedBytes encoder = new OrderedBytes();
    try (BytesBuilder builder = new BytesBuilder(DataType.BINARY, column.length(), memory)) {
      for (int row = 0; row < column.length(); row++) {
        onRow.accept(row);
        if (column.isNull(row)) {
          builder.appendNull();
        } else {
          encoder.size = 0;
          encoder.write(column, row);
          builder.appendBytes(encoder.bytes, 0, encoder.size);
        }
      }
      return (BinaryColumn) builder.build();
    }
  }

  /** Appends the value that {@link #encode} turned into these bytes. */
  public static void decode(long address, int size, ColumnBuilder builder) {
    if (builder instanceof BytesBuilder text) {
      text.appendBytes(address, size);
    } else {
      read(address, builder);
    }
  }

  private void write(Column column, int row) {
    if (column.isNull(row)) {
      put(ABSENT);
      return;
    }
    put(PRESENT);
    if (column instanceof FixedColumn fixed) {
      for (int part = 0; part < Words.count(fixed.type()); part++) {
        long word = Words.get(fixed, part, row) ^ Long.MIN_VALUE;
        for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
          put((byte) (word >>> shift));
        }
      }
    } else if (column instanceof BinaryColumn text) {
      writeText(text.address(row), text.size(row));
    } else if (column instanceof ListColumn list) {
      for (Column sequence : sequences(list)) {
        for (int element = list.start(row); element < list.end(row); element++) {
          write(sequence, element);
        }
        put(END);
      }
    } else {
      for (Column child : ((StructColumn) column).children()) {
        write(child, row);
      }
    }
  }

  /** What a list is ordered by: its elements, or a map's keys and then its values. */
  static List<Column> sequences(ListColumn list) {
    return list.type().kind() == TypeKind.MAP
        ? ((StructColumn) list.elements()).children()
        : List.of(list.elements());
  }

  /** A zero byte is followed by PRESENT where it is the text's own, and by END at the end. */
  private void writeText(long address, int length) {
    for (int i = 0; i < length; i++) {
      byte next = RawMemory.getByte(address + i);
      put(next);
      if (next == END) {
        put(PRESENT);
      }
    }
    put(END);
    put(END);
  }

  private void put(byte value) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.multiplyExact(size, 2));
    }
    bytes[size++] = value;
  }

  /** Appends one value, and returns the address after it. */
  private static long read(long address, ColumnBuilder builder) {
    long next = address + 1;
    if (RawMemory.getByte(address) == ABSENT) {
      builder.appendNull();
    } else if (builder instanceof FixedBuilder fixed) {
      long first = readWord(next);
      next += (long) Words.count(builder.type()) * Long.BYTES;
      Words.append(fixed, first, readWord(next - Long.BYTES));
    } else if (builder instanceof BytesBuilder text) {
      next = readText(next, text);
    } else if (builder instanceof ListBuilder list) {
      next = readList(next, list);
    } else {
      StructBuilder struct = (StructBuilder) builder;
      for (ColumnBuilder child : struct.children()) {
        next = read(next, child);
      }
      struct.endStruct();
    }
    return next;
  }

  private static long readWord(long address) {
    return Long.reverseBytes(RawMemory.getLong(address)) ^ Long.MIN_VALUE;
  }

  private static long readText(long address, BytesBuilder builder) {
    int length = 0;
    for (long at = address; RawMemory.getShort(at) != 0; length++) {
      at += RawMemory.getByte(at) == END ? 2 : 1;
    }
    long to = builder.reserve(length);
    long next = address;
    for (int i = 0; i < length; i++) {
      byte value = RawMemory.getByte(next);
      RawMemory.putByte(to + i, value);
      next += value == END ? 2 : 1;
    }
    builder.commit(length);
    return next + 2;
  }

  private static long readList(long address, ListBuilder list) {
    long next = address;
    if (list.type().kind() == TypeKind.MAP) {
      StructBuilder entries = (StructBuilder) list.elements();
      for (ColumnBuilder sequence : entries.children()) {
        next = readSequence(next, sequence);
      }
      while (entries.length() < entries.children().get(0).length()) {
        entries.endStruct();
      }
    } else {
      next = readSequence(next, list.elements());
    }
    list.endList();
    return next;
  }

  private static long readSequence(long address, ColumnBuilder builder) {
    long next = address;
    while (RawMemory.getByte(next) != END) {
      next = read(next, builder);
    }
    return next + 1;
  }
}
