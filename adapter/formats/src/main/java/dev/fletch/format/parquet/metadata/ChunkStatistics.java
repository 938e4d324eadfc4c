package dev.fletch.format.parquet.metadata;

import org.jspecify.annotations.Nullable;

/**
 * What a writer claims of a column chunk or page, before any judgement of it. A count is negative
 * where it is unknown.
 *
 * @param signedOrder whether the bounds come from the deprecated fields, which were always filled
 *     by signed comparison
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record ChunkStatistics(
    byte @Nullable [] min,
    byte @Nullable [] max,
    boolean signedOrder,
    long nullCount,
    long nanCount,
    long distinctCount) {

  static ChunkStatistics of(ThriftStruct struct) {
    boolean old = !struct.has(5) && !struct.has(6);
    return new ChunkStatistics(
        struct.bytes(old ? 2 : 6),
        struct.bytes(old ? 1 : 5),
        old,
        struct.number(3, -1),
        struct.number(9, -1),
        struct.number(4, -1));
  }
}
