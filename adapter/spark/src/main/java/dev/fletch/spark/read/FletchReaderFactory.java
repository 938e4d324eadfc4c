package dev.fletch.spark.read;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.util.Objects;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Starts the reading of a partition on an executor.
 *
 * @param settings Hadoop's settings, unless all files are local
 */
public record FletchReaderFactory(
    Question question, @Nullable Broadcast<SerializableConfiguration> settings)
    implements PartitionReaderFactory {
  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return true;
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    return new FletchReader(
        question,
        ((FletchPartition) partition).shares(),
        () -> Objects.requireNonNull(settings).value().value());
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new FletchException(ErrorCode.NOT_SUPPORTED, "Fletch gives Spark columns, not rows");
  }
}
