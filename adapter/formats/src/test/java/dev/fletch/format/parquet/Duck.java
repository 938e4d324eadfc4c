package dev.fletch.format.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBStruct;

/** DuckDB, as a writer of files and as the judge of their rows. */
final class Duck {
  private static final Connection CONNECTION = connect();

  private Duck() {}

  static String quoted(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }

  static Path write(Path file, String query, String options) {
    try (Statement statement = CONNECTION.createStatement()) {
      statement.execute(
          "copy (" + query + ") to " + quoted(file) + " (format parquet, " + options + ")");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return Tables.settled(file);
  }

  /** The rows of a query, with values of the classes that Fletch uses. */
  static List<List<Object>> query(String sql) {
    try (Statement statement = CONNECTION.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> types = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        types.add(result.getMetaData().getColumnTypeName(i));
      }
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= types.size(); i++) {
          boolean local = types.get(i - 1).matches("TIMESTAMP(_.*)?");
          row.add(local ? result.getObject(i, LocalDateTime.class) : value(result.getObject(i)));
        }
        rows.add(row);
      }
      return Tables.comparable(rows);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  private static Object value(Object value) throws SQLException {
    if (value instanceof Byte || value instanceof Short) {
      return ((Number) value).intValue();
    } else if (value instanceof BigInteger integer) {
      return new BigDecimal(integer);
    } else if (value instanceof OffsetDateTime moment) {
      return moment.toInstant();
    } else if (value instanceof UUID) {
      return value.toString();
    } else if (value instanceof Blob blob) {
      return blob.getBytes(1, (int) blob.length());
    } else if (value instanceof Array array) {
      List<Object> elements = new ArrayList<>();
      for (Object element : (Object[]) array.getArray()) {
        elements.add(value(element));
      }
      return elements;
    } else if (value instanceof DuckDBStruct struct) {
      return value(struct.getMap());
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(value(entry.getKey()), value(entry.getValue()));
      }
      return copy;
    }
    return value;
  }

  private static Connection connect() {
    Properties settings = new Properties();
    settings.setProperty("threads", "1");
    settings.setProperty("autoinstall_known_extensions", "false");
    try {
      return DriverManager.getConnection("jdbc:duckdb:", settings);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
