package dev.fletch.format.parquet.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One leaf column of one row group.
 *
 * @param valueCount the number of values, nulls and empty lists
 * @param onlyDictionary whether the footer proves that no page fell back to another encoding
 */
public record ColumnChunk(
    PageCodec codec,
    long valueCount,
    long uncompressedSize,
    Extent pages,
    boolean onlyDictionary,
    ChunkStatistics statistics,
    @Nullable Extent offsetIndex,
    @Nullable Extent columnIndex,
    @Nullable Extent bloomFilter) {

  static ColumnChunk of(ThriftStruct chunk) {
    if (!chunk.text(1).isEmpty()) {
      throw new Unreadable("it is a summary whose columns lie in other files; query those");
    }
    if (chunk.has(8)) {
      throw Unreadable.encrypted();
    }
    ThriftStruct column = chunk.struct(3);
    long data = column.count(9, "the offset of a column's pages");
    long dictionary = column.number(11, 0);
    // Writers put 0 for a page that they did not write.
    long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    return new ColumnChunk(
        PageCodec.of(column.size(4, "a column's codec")),
        column.count(5, "a column's number of values"),
        Math.max(0, column.number(6, 0)),
        new Extent(start, column.count(7, "a column's size")),
        isOnlyDictionary(column),
        ChunkStatistics.of(column.struct(12)),
        Extent.of(chunk, 4, 5),
        Extent.of(chunk, 6, 7),
        Extent.of(column, 14, 15));
  }

  private static boolean isOnlyDictionary(ThriftStruct column) {
    boolean found = false;
    List<ThriftStruct> counts = column.list(13, ThriftStruct.class);
    for (ThriftStruct count : counts) {
      if (count.integer(1, -1) != PageHeader.DICTIONARY_PAGE) {
        if (Encoding.of(count.integer(2, -1)) != Encoding.DICTIONARY) {
          return false;
        }
        found = true;
      }
    }
    if (!counts.isEmpty()) {
      return found;
    }
    // A list that holds PLAIN may mean the dictionary page or a fallback, and so proves nothing.
    for (long number : column.list(2, Long.class)) {
      Encoding encoding = Encoding.of((int) number);
      if (encoding != Encoding.DICTIONARY
          && encoding != Encoding.RLE
          && encoding != Encoding.BIT_PACKED) {
        return false;
      }
      found |= encoding == Encoding.DICTIONARY;
    }
    return found;
  }
}
