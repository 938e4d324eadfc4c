package dev.fletch.format.json;

import dev.fletch.cast.Json;
import dev.fletch.column.Column;
import dev.fletch.format.text.TextSink;
import dev.fletch.format.text.infer.ColumnNames;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Writes each row as a JSON object on a line. Dates, times, NaN and infinities become strings. */
public final class JsonLinesSink extends TextSink {
  private List<String> keys = List.of();

  public JsonLinesSink(Path file) {
    super(file);
  }

  @Override
  protected void writeHead(Schema schema, Writer writer) {
    keys = ColumnNames.distinct(schema.names()).stream().map(name -> Json.of(name) + ":").toList();
  }

  @Override
  protected void writeRow(List<Column> columns, int row, Writer writer) throws IOException {
    StringBuilder line = new StringBuilder("{");
    for (int column = 0; column < columns.size(); column++) {
      line.append(column == 0 ? "" : ",")
          .append(keys.get(column))
          .append(Json.of(columns.get(column).get(row)));
    }
    writer.write(line.append("}\n").toString());
  }
}
