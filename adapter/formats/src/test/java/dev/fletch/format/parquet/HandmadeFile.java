package dev.fletch.format.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** A file of one row group whose every byte a test chooses. */
final class HandmadeFile {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final List<ColumnChunk> chunks = new ArrayList<>();
  private final FileMetaData footer;

  /**
   * Each element is its repetition, physical type or "group" with a number of children, name and
   * perhaps a converted type: {@code "optional group1 tags LIST"}, {@code "required int32 n"}.
   */
  HandmadeFile(int rows, String... elements) {
    List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("root")));
    int roots = 0;
    for (String text : elements) {
      String[] words = text.split(" ", -1);
      SchemaElement element = new SchemaElement(words[2]);
      element.setRepetition_type(FieldRepetitionType.valueOf(words[0].toUpperCase(Locale.ROOT)));
      if (words[1].startsWith("group")) {
        element.setNum_children(Integer.parseInt(words[1].substring(5)));
      } else if (words[1].startsWith("fixed")) {
        element
            .setType(Type.FIXED_LEN_BYTE_ARRAY)
            .setType_length(Integer.parseInt(words[1].substring(5)));
      } else {
        element.setType(Type.valueOf(words[1].toUpperCase(Locale.ROOT)));
      }
      schema.add(
          element.setConverted_type(words.length > 3 ? ConvertedType.valueOf(words[3]) : null));
      roots += 1 - element.getNum_children();
    }
    schema.get(0).setNum_children(roots);
    footer = new FileMetaData(1, schema, rows, List.of(new RowGroup(chunks, 0, rows)));
    out.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
    nextColumn();
  }

  /** Integers are single bytes, and strings their UTF-8. */
  static byte[] bytes(Object... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (Object part : parts) {
      if (part instanceof Integer one) {
        all.write(one);
      } else {
        all.writeBytes(
            part instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) part);
      }
    }
    return all.toByteArray();
  }

  static byte[] ints(int... values) {
    ByteBuffer buffer = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    buffer.asIntBuffer().put(values);
    return buffer.array();
  }

  static byte[] longs(long... values) {
    ByteBuffer buffer = ByteBuffer.allocate(8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    buffer.asLongBuffer().put(values);
    return buffer.array();
  }

  /** Levels of a page of version 1: their size, then a run of one for each digit. */
  static byte[] levels(String digits) {
    return bytes(
        ints(2 * digits.length()),
        bytes(digits.chars().mapToObj(digit -> bytes(2, digit - '0')).toArray()));
  }

  static PageHeader header(int values, Encoding encoding) {
    return new PageHeader()
        .setType(PageType.DATA_PAGE)
        .setData_page_header(new DataPageHeader(values, encoding, Encoding.RLE, Encoding.RLE));
  }

  HandmadeFile nextColumn() {
    ColumnMetaData column =
        new ColumnMetaData(
            Type.INT32, List.of(), List.of(), CompressionCodec.UNCOMPRESSED, 0, 0, 0, out.size());
    chunks.add(new ColumnChunk(0).setMeta_data(column));
    return this;
  }

  HandmadeFile column(Consumer<ColumnMetaData> change) {
    change.accept(chunks.get(chunks.size() - 1).getMeta_data());
    return this;
  }

  HandmadeFile footer(Consumer<FileMetaData> change) {
    change.accept(footer);
    return this;
  }

  HandmadeFile plain(int values, Object... content) {
    return page(header(values, Encoding.PLAIN), content);
  }

  HandmadeFile dictionary(int entries, Object... content) {
    return page(
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(
                new DictionaryPageHeader(entries, Encoding.PLAIN_DICTIONARY)),
        content);
  }

  HandmadeFile page(PageHeader header, Object... content) {
    byte[] stored = bytes(content);
    if (!header.isSetUncompressed_page_size()) {
      header.setUncompressed_page_size(stored.length);
    }
    try {
      Util.writePageHeader(header.setCompressed_page_size(stored.length), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.writeBytes(stored);
    int values =
        header.isSetData_page_header()
            ? header.getData_page_header().getNum_values()
            : header.isSetData_page_header_v2()
                ? header.getData_page_header_v2().getNum_values()
                : 0;
    return column(
        column ->
            column
                .setNum_values(column.getNum_values() + values)
                .setTotal_compressed_size(out.size() - column.getData_page_offset()));
  }

  Path writeIn(Path folder) {
    try {
      ByteArrayOutputStream tail = new ByteArrayOutputStream();
      Util.writeFileMetaData(footer, tail);
      Path file = Files.createTempFile(folder, "made", ".parquet");
      return Tables.settled(
          Files.write(
              file, bytes(out.toByteArray(), tail.toByteArray(), ints(tail.size()), "PAR1")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
