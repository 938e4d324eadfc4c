package dev.fletch.format.parquet.write;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** A page as the file will hold it, with its header and checksum. */
final class EncodedPage {
  private final byte[] header;
  private final byte[] content;
  private final int uncompressedSize;

  /** Compresses a page, and completes its header with the sizes. */
  EncodedPage(PageHeader partial, ByteOutput bytes, CompressionCodec codec) {
    this.uncompressedSize = bytes.size();
    this.content = compress(bytes, codec);
    CRC32 checksum = new CRC32();
    checksum.update(content);
    partial.setUncompressed_page_size(uncompressedSize).setCompressed_page_size(content.length);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Util.writePageHeader(partial.setCrc((int) checksum.getValue()), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.header = out.toByteArray();
  }

  int storedSize() {
    return header.length + content.length;
  }

  long uncompressedSize() {
    return (long) header.length + uncompressedSize;
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(header);
    out.write(content);
  }

  private static byte[] compress(ByteOutput bytes, CompressionCodec codec) {
    if (codec == CompressionCodec.UNCOMPRESSED) {
      return Arrays.copyOf(bytes.array(), bytes.size());
    }
    Compressor compressor =
        codec == CompressionCodec.ZSTD ? new ZstdCompressor() : new SnappyCompressor();
    byte[] room = new byte[compressor.maxCompressedLength(bytes.size())];
    return Arrays.copyOf(
        room, compressor.compress(bytes.array(), 0, bytes.size(), room, 0, room.length));
  }
}
