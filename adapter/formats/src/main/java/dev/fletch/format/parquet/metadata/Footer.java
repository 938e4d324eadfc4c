package dev.fletch.format.parquet.metadata;

import dev.fletch.format.io.OpenFile;
import dev.fletch.memory.RawMemory;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The metadata at the end of a file.
 *
 * @param schema the elements of the schema's tree, depth first
 * @param orderedColumns the leaf columns whose statistics follow an order that is known here
 */
public record Footer(
    List<ThriftStruct> schema,
    long rowCount,
    List<RowGroup> rowGroups,
    Map<String, String> properties,
    String createdBy,
    BitSet orderedColumns,
    int byteSize) {

  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TAIL_BYTES = 8;

  /** Reads and parses a file's footer. */
  public static Footer read(OpenFile file) {
    Damage.unless(file.size() > 0, "it is empty");
    Damage.unless(file.size() >= MAGIC.length() + TAIL_BYTES, "it is too short to be Parquet");
    byte[] tail = file.read(file.size() - TAIL_BYTES, TAIL_BYTES);
    String magic = new String(tail, Integer.BYTES, MAGIC.length(), StandardCharsets.ISO_8859_1);
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw Unreadable.encrypted();
    }
    if (!magic.equals(MAGIC)) {
      String head = new String(file.read(0, MAGIC.length()), StandardCharsets.ISO_8859_1);
      throw new Damage(
          head.equals(MAGIC)
              ? "its footer is missing, so it was cut short or is still being written"
              : "it neither starts nor ends as a Parquet file does");
    }
    int length = RawMemory.getInt(tail, 0);
    long start = file.size() - TAIL_BYTES - length;
    Damage.unless(length > 0 && start >= MAGIC.length(), "its footer is longer than the file");
    if (length > Runtime.getRuntime().maxMemory() / 8) {
      throw new Unreadable("its footer of " + length + " bytes needs a larger heap; raise -Xmx");
    }
    return parse(file.read(start, length));
  }

  private static Footer parse(byte[] bytes) {
    ThriftReader reader = new ThriftReader(bytes);
    ThriftStruct file =
        reader.readStruct(id -> id == 4 ? reader.readStructs(() -> readRowGroup(reader)) : null);
    if (file.has(8)) {
      throw Unreadable.encrypted();
    }
    Damage.unless(file.has(4), "its footer lists no row groups");
    Map<String, String> properties = new HashMap<>();
    for (ThriftStruct pair : file.list(5, ThriftStruct.class)) {
      properties.put(pair.text(1), pair.text(2));
    }
    BitSet ordered = new BitSet();
    List<ThriftStruct> orders = file.list(7, ThriftStruct.class);
    for (int i = 0; i < orders.size(); i++) {
      // The order of the type, or IEEE 754's total order.
      ordered.set(i, orders.get(i).has(1) || orders.get(i).has(2));
    }
    return new Footer(
        file.list(2, ThriftStruct.class),
        file.count(3, "its number of rows"),
        file.list(4, RowGroup.class),
        properties,
        file.text(6),
        ordered,
        bytes.length);
  }

  private static RowGroup readRowGroup(ThriftReader reader) {
    ThriftStruct group =
        reader.readStruct(
            id -> id == 1 ? reader.readStructs(() -> ColumnChunk.of(reader.readStruct())) : null);
    return new RowGroup(
        group.count(3, "a row group's number of rows"), group.list(1, ColumnChunk.class));
  }
}
