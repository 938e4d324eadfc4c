package dev.fletch.spark.read;

import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;

/** What one task reads, in order. */
public record FletchPartition(List<FileShare> shares) implements InputPartition {
  public FletchPartition {
    shares = List.copyOf(shares);
  }
}
