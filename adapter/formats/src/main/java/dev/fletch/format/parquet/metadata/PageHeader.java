package dev.fletch.format.parquet.metadata;

/**
 * The header of a page of any kind.
 *
 * @param headerSize the bytes of the header itself
 * @param checksum the CRC-32 of the stored bytes, or -1
 * @param valueCount the entries of a dictionary; the values, nulls and empty lists of other pages
 * @param repetitionBytes in version 2, the size of the repetition levels, which are not compressed
 */
public record PageHeader(
    Kind kind,
    int headerSize,
    int storedSize,
    int uncompressedSize,
    long checksum,
    int valueCount,
    Encoding encoding,
    Encoding repetitionEncoding,
    Encoding definitionEncoding,
    int repetitionBytes,
    int definitionBytes,
    boolean compressed) {

  static final int DICTIONARY_PAGE = 2;

  /** What a page holds. */
  public enum Kind {
    DATA,
    DATA_V2,
    DICTIONARY,
    OTHER
  }

  /** Reads a header from the start of some bytes. */
  public static PageHeader read(ThriftReader reader) {
    ThriftStruct page = reader.readStruct();
    Kind kind =
        switch (page.size(1, "a page's type")) {
          case 0 -> Kind.DATA;
          case DICTIONARY_PAGE -> Kind.DICTIONARY;
          case 3 -> Kind.DATA_V2;
          default -> Kind.OTHER;
        };
    boolean second = kind == Kind.DATA_V2;
    ThriftStruct detail = page.struct(kind == Kind.DATA ? 5 : second ? 8 : 7);
    return new PageHeader(
        kind,
        reader.position(),
        page.size(3, "a page's size"),
        page.size(2, "a page's uncompressed size"),
        page.has(4) ? page.number(4, 0) & 0xffffffffL : -1,
        kind == Kind.OTHER ? 0 : detail.size(1, "a page's number of values"),
        Encoding.of(detail.integer(second ? 4 : 2, -1)),
        second ? Encoding.RLE : Encoding.of(detail.integer(4, -1)),
        second ? Encoding.RLE : Encoding.of(detail.integer(3, -1)),
        second ? detail.size(6, "the size of a page's levels") : 0,
        second ? detail.size(5, "the size of a page's levels") : 0,
        !second || detail.flag(7, true));
  }

  public boolean holdsRows() {
    return (kind == Kind.DATA || kind == Kind.DATA_V2) && valueCount > 0;
  }

  /** The bytes of the header and the page together. */
  public long totalSize() {
    return (long) headerSize + storedSize;
  }
}
