package dev.fletch.tpch;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Writes a table with Arrow's own writer, so that Fletch is measured on a file that it did not lay
 * out. That writer needs the JVM flag {@link #JVM_FLAG}.
 */
public final class TpchArrowFile {
  public static final String JVM_FLAG = "--add-opens=java.base/java.nio=ALL-UNNAMED";
  private static final int BATCH_ROWS = 65_536;

  private TpchArrowFile() {}

  /**
   * Writes the table's rows, stops early once the file has {@code mostBytes}, and returns how many
   * it wrote.
   */
  public static <E extends TpchEntity> long write(
      TpchTable<E> table, double scale, long mostBytes, Path file) throws IOException {
    List<TpchColumn<E>> columns = table.getColumns();
    Schema schema =
        new Schema(
            columns.stream()
                .map(column -> Field.nullable(column.getColumnName(), type(column)))
                .toList());
    long written = 0;
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = VectorSchemaRoot.create(schema, allocator);
        WritableByteChannel out = Channels.newChannel(Files.newOutputStream(file));
        ArrowFileWriter writer = new ArrowFileWriter(batch, null, out)) {
      writer.start();
      Iterator<E> rows = table.createGenerator(scale, 1, 1).iterator();
      while (rows.hasNext() && writer.bytesWritten() < mostBytes) {
        batch.allocateNew();
        int count = 0;
        for (; count < BATCH_ROWS && rows.hasNext(); count++) {
          E row = rows.next();
          for (int i = 0; i < columns.size(); i++) {
            set(batch.getVector(i), count, columns.get(i), row);
          }
        }
        batch.setRowCount(count);
        writer.writeBatch();
        written += count;
      }
      writer.end();
    }
    return written;
  }

  private static ArrowType type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> new ArrowType.Int(64, true);
      case INTEGER -> new ArrowType.Int(32, true);
      case DOUBLE -> new ArrowType.Decimal(15, 2, 128);
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case VARCHAR -> ArrowType.Utf8.INSTANCE;
    };
  }

  private static <E extends TpchEntity> void set(
      FieldVector vector, int at, TpchColumn<E> column, E row) {
    switch (column.getType().getBase()) {
      case IDENTIFIER -> ((BigIntVector) vector).setSafe(at, column.getIdentifier(row));
      case INTEGER -> ((IntVector) vector).setSafe(at, column.getInteger(row));
      case DOUBLE -> ((DecimalVector) vector).setSafe(at, Math.round(column.getDouble(row) * 100));
      case DATE -> ((DateDayVector) vector).setSafe(at, column.getDate(row));
      case VARCHAR ->
          ((VarCharVector) vector)
              .setSafe(at, column.getString(row).getBytes(StandardCharsets.UTF_8));
    }
  }
}
