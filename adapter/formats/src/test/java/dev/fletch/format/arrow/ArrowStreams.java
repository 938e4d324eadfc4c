package dev.fletch.format.arrow;

import dev.fletch.batch.Batch;
import dev.fletch.interop.RecordBatchEncoder;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBodyCompression;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.jspecify.annotations.Nullable;

/** Builds streams message by message, with what Fletch's own sink never writes. */
final class ArrowStreams implements AutoCloseable {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final WriteChannel channel = new PlainChannel(bytes);
  private final BufferAllocator allocator = new RootAllocator();

  ArrowStreams(org.apache.arrow.vector.types.pojo.Schema schema) throws IOException {
    MessageSerializer.serialize(channel, schema);
  }

  void batch(Schema schema, List<? extends List<? extends @Nullable Object>> rows, int codec)
      throws IOException {
    try (Batch batch = Batch.of(schema, rows);
        ArrowRecordBatch plain = RecordBatchEncoder.encode(batch, allocator)) {
      if (codec == RecordHeader.PLAIN) {
        MessageSerializer.serialize(channel, plain);
        return;
      }
      List<ArrowBuf> buffers = new ArrayList<>();
      for (ArrowBuf buffer : plain.getBuffers()) {
        buffers.add(compress(buffer, codec));
      }
      ArrowBodyCompression compression =
          new ArrowBodyCompression((byte) codec, BodyCompressionMethod.BUFFER);
      try (ArrowRecordBatch packed =
          new ArrowRecordBatch(rows.size(), plain.getNodes(), buffers, compression)) {
        MessageSerializer.serialize(channel, packed);
      }
      buffers.forEach(ArrowBuf::close);
    }
  }

  void dictionary(long id, boolean delta, @Nullable String... labels) throws IOException {
    List<List<@Nullable String>> rows =
        Arrays.stream(labels).map(label -> Arrays.asList(label)).toList();
    try (Batch batch = Batch.of(Schema.of(new Field("label", DataType.TEXT)), rows);
        ArrowDictionaryBatch part =
            new ArrowDictionaryBatch(id, RecordBatchEncoder.encode(batch, allocator), delta)) {
      MessageSerializer.serialize(channel, part);
    }
  }

  Path save(Path file) throws IOException {
    channel.writeIntLittleEndian(MessageSerializer.IPC_CONTINUATION_TOKEN);
    channel.writeIntLittleEndian(0);
    return Files.write(file, bytes.toByteArray());
  }

  @Override
  public void close() {
    allocator.close();
  }

  private ArrowBuf compress(ArrowBuf buffer, int codec) throws IOException {
    byte[] plain = new byte[(int) buffer.writerIndex()];
    buffer.getBytes(0, plain);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    // Writers leave a buffer as it is where compressing it gains nothing.
    boolean stored = plain.length < 16;
    try (OutputStream output =
        stored
            ? packed
            : codec == CompressionType.ZSTD ? new ZstdOutputStream(packed) : linkedLz4(packed)) {
      output.write(plain);
    }
    ArrowBuf result = allocator.buffer(Long.BYTES + packed.size());
    result.writeLong(stored ? -1 : plain.length);
    result.writeBytes(packed.toByteArray());
    return result;
  }

  private static OutputStream linkedLz4(OutputStream output) throws IOException {
    return new FramedLZ4CompressorOutputStream(
        output,
        new FramedLZ4CompressorOutputStream.Parameters(
            FramedLZ4CompressorOutputStream.BlockSize.K64, true, true, true));
  }
}
