package dev.fletch.differential;

import dev.fletch.batch.Batch;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Resources;
import dev.fletch.format.Formats;
import dev.fletch.format.Options;
import dev.fletch.source.Sink;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The same seeded tables in DuckDB's memory, as Arrow files and as Parquet files. */
final class Tables {
  /** Each table's number of rows. */
  static final Map<String, Integer> SIZES = Map.of("many", 300, "some", 40, "few", 6, "empty", 0);

  /** Several batches or files to a table give pruning something to skip. */
  private static final int CHUNK = 70;

  private static final Schema SCHEMA = schema();

  private Tables() {}

  /** Fills DuckDB, and the sub-folders {@code arrow} and {@code parquet}. */
  static void create(Connection duckDb, Path folder) throws IOException, SQLException {
    Files.createDirectories(folder.resolve("arrow"));
    for (String table : new TreeSet<>(SIZES.keySet())) {
      List<List<@Nullable Object>> rows = rows(SIZES.get(table));
      writeArrow(folder.resolve("arrow/t_" + table + ".arrow"), rows);
      load(
          duckDb,
          "t_" + table,
          rows,
          Files.createDirectories(folder.resolve("parquet/t_" + table)));
    }
  }

  private static List<List<@Nullable Object>> rows(int count) {
    Dice dice = new Dice(count);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      List<@Nullable Object> row = new ArrayList<>(List.of(id));
      for (Kind kind : Kind.STORED) {
        // The second chunk has no null, and in the third some columns have nothing else.
        int chunk = id / CHUNK;
        boolean missing = chunk != 1 && (dice.oneIn(7) || (chunk == 2 && kind.ordinal() % 3 == 0));
        row.add(missing ? null : Samples.value(kind, dice));
      }
      rows.add(row);
    }
    return rows;
  }

  private static void writeArrow(Path file, List<List<@Nullable Object>> rows) {
    try (QueryContext context = new QueryContext(Resources.defaults());
        Sink sink = Formats.sink(file, Options.NONE)) {
      sink.open(SCHEMA, context);
      for (int start = 0; start < rows.size(); start += CHUNK) {
        try (Batch batch =
            Batch.of(SCHEMA, rows.subList(start, Math.min(start + CHUNK, rows.size())))) {
          sink.write(batch);
        }
      }
      sink.finish();
    }
  }

  private static void load(
      Connection duckDb, String table, List<List<@Nullable Object>> rows, Path parquet)
      throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      String columns =
          Kind.STORED.stream()
              .map(kind -> kind.column() + " " + kind.sqlType)
              .collect(Collectors.joining(", "));
      statement.execute("create table " + table + " (id integer not null, " + columns + ")");
      if (!rows.isEmpty()) {
        statement.execute(
            "insert into "
                + table
                + " values "
                + rows.stream().map(Tables::tuple).collect(Collectors.joining(", ")));
      }
      for (int start = 0; start == 0 || start < rows.size(); start += CHUNK) {
        statement.execute(
            "copy (from %s where id between %d and %d) to '%s'"
                .formatted(
                    table,
                    start,
                    start + CHUNK - 1,
                    parquet.resolve(start + ".parquet").toString().replace("'", "''")));
      }
    }
  }

  private static String tuple(List<@Nullable Object> row) {
    StringJoiner text = new StringJoiner(", ", "(", ")").add(String.valueOf(row.get(0)));
    Kind.STORED.forEach(
        kind -> text.add(Samples.literal(kind, row.get(kind.ordinal() + 1)).forDuckDb()));
    return text.toString();
  }

  private static Schema schema() {
    List<DataType> types =
        List.of(
            DataType.BOOLEAN,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.decimal(9, 2),
            DataType.decimal(30, 4),
            DataType.DOUBLE,
            DataType.TEXT,
            DataType.DATE,
            DataType.TIMESTAMP);
    List<Field> fields = new ArrayList<>(List.of(new Field("id", DataType.INTEGER, false)));
    Kind.STORED.forEach(kind -> fields.add(new Field(kind.column(), types.get(kind.ordinal()))));
    return new Schema(fields);
  }
}
