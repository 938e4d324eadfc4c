package dev.fletch.spark.read;

import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** The bytes that a scan fetched from its files. Spark adds this name to a task's input size. */
public final class BytesRead extends CustomSumMetric {
  private static final String NAME = "bytesRead";

  record OfTask(long value) implements CustomTaskMetric {
    @Override
    public String name() {
      return NAME;
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "bytes read";
  }
}
