package dev.fletch.format.parquet;

import dev.fletch.format.Format;
import dev.fletch.format.Options;
import dev.fletch.format.io.ByteSource;
import dev.fletch.source.Source;
import java.util.List;

/** The {@code parquet} format. */
public final class ParquetFormat implements Format {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public List<String> extensions() {
    return List.of("parquet", "parq", "pq");
  }

  @Override
  public Source open(ByteSource file, Options options) {
    return new ParquetSource(file);
  }
}
