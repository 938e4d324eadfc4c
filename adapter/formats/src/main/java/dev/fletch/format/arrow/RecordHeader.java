package dev.fletch.format.arrow;

import dev.fletch.interop.MalformedArrayException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of one record batch lie. Every range has been checked against the file.
 *
 * @param nodes the length and the null count of each array, in turn
 * @param buffers the position in the file and the length of each buffer, in turn
 * @param dataBufferCounts how many data buffers each array of views has
 * @param codec the compression, as the format numbers it, or {@link #PLAIN}
 * @param dictionaries the dictionaries in force, by id
 */
@SuppressWarnings("ArrayRecordComponent") // A file may have very many, and none is compared.
record RecordHeader(
    long rowCount,
    long[] nodes,
    long[] buffers,
    long[] dataBufferCounts,
    int codec,
    Map<Long, DictionaryParts> dictionaries) {
  static final int PLAIN = -1;

  /** A dictionary, as its last part and the parts before that. */
  record DictionaryParts(RecordHeader last, @Nullable DictionaryParts earlier) {}

  static RecordHeader of(
      RecordBatch batch, long bodyStart, long bodyLength, Map<Long, DictionaryParts> dictionaries) {
    int entries = batch.getByteBuffer().capacity() / Long.BYTES;
    long[] nodes = new long[2 * Objects.checkIndex(batch.nodesLength(), entries)];
    for (int i = 0; i < nodes.length / 2; i++) {
      nodes[2 * i] = batch.nodes(i).length();
      nodes[2 * i + 1] = batch.nodes(i).nullCount();
    }
    long[] buffers = new long[2 * Objects.checkIndex(batch.buffersLength(), entries)];
    for (int i = 0; i < buffers.length / 2; i++) {
      long offset = batch.buffers(i).offset();
      long length = batch.buffers(i).length();
      if (offset < 0 || length < 0 || length > bodyLength - offset) {
        throw new MalformedArrayException("a buffer lies outside its record batch");
      }
      buffers[2 * i] = bodyStart + offset;
      buffers[2 * i + 1] = length;
    }
    long[] counts = new long[Objects.checkIndex(batch.variadicBufferCountsLength(), entries)];
    Arrays.setAll(counts, batch::variadicBufferCounts);
    // Any column but one of nulls or runs holds the batch to a size that the file can back.
    if (batch.length() < 0
        || batch.length() > Integer.MAX_VALUE
        || (nodes.length > 0 && nodes[0] != batch.length())) {
      throw new MalformedArrayException("a record batch claims " + batch.length() + " rows");
    }
    int codec = batch.compression() == null ? PLAIN : batch.compression().codec() & 0xff;
    return new RecordHeader(batch.length(), nodes, buffers, counts, codec, dictionaries);
  }

  /** The stored size of an average row, over all columns. */
  long bytesPerRow() {
    int last = buffers.length - 2;
    return last < 0 ? 0 : (buffers[last] + buffers[last + 1] - buffers[0]) / Math.max(rowCount, 1);
  }
}
