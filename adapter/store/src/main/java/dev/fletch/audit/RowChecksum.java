package dev.fletch.audit;

import dev.fletch.batch.Batch;
import dev.fletch.cast.TextForm;
import dev.fletch.column.BinaryColumn;
import dev.fletch.column.Column;
import dev.fletch.column.FixedColumn;
import dev.fletch.type.Schema;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import java.util.zip.CRC32C;

/**
 * Tells whether an input still has the same columns and rows, in any order, since a database keeps
 * none. Runs store it, so the way it is computed never changes.
 */
final class RowChecksum {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private final CRC32C crc = new CRC32C();
  private long sum;

  RowChecksum(Schema schema) {
    schema
        .fields()
        .forEach(field -> sum = mix(mix(sum + hash(field.name())) + field.type().scale()));
  }

  void add(Batch batch) {
    long[] rows = new long[batch.rowCount()];
    for (Column column : batch.columns()) {
      for (int row = 0; row < rows.length; row++) {
        rows[row] = mix(rows[row] + (column.isNull(row) ? ODD : mix(hash(column, row))));
      }
    }
    for (long row : rows) {
      sum += row;
    }
  }

  String value() {
    return HexFormat.of().toHexDigits(sum);
  }

  private long hash(Column column, int row) {
    if (column instanceof FixedColumn fixed) {
      return switch (fixed.layout()) {
        case BIT -> fixed.getBoolean(row) ? 1 : 0;
        case FLOAT32 -> Float.floatToIntBits(fixed.getFloat(row));
        case FLOAT64 -> Double.doubleToLongBits(fixed.getDouble(row));
        case INT128 -> mix(fixed.getHigh(row)) + fixed.getLow(row);
        default -> fixed.getWidened(row);
      };
    }
    return column instanceof BinaryColumn binary
        ? hash(binary.getBytes(row))
        : hash(TextForm.of(Objects.requireNonNull(column.get(row))));
  }

  private long hash(String text) {
    return hash(text.getBytes(StandardCharsets.UTF_8));
  }

  private long hash(byte[] bytes) {
    crc.reset();
    crc.update(bytes);
    return crc.getValue() | (long) bytes.length << Integer.SIZE;
  }

  private static long mix(long value) {
    long spread = (value + 1) * ODD;
    spread = (spread ^ (spread >>> 32)) * ODD;
    return spread ^ (spread >>> 29);
  }
}
