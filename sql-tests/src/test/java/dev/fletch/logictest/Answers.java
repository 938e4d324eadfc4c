package dev.fletch.logictest;

import dev.fletch.type.ValueOrder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a result as the corpus does. */
final class Answers {
  private Answers() {}

  static List<String> print(ResultSet result, Script.Query query) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    while (result.next()) {
      List<String> row = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        row.add(
            cell(
                result.getObject(column),
                query.types().charAt(Math.min(column, query.types().length()) - 1)));
      }
      rows.add(row);
    }
    if (query.sorting().equals("rowsort")) {
      rows.sort(ValueOrder::compare);
    }
    List<String> values = new ArrayList<>(rows.stream().flatMap(List::stream).toList());
    if (query.sorting().equals("valuesort")) {
      Collections.sort(values);
    }
    boolean hashed =
        query.expected().size() == 1 && query.expected().get(0).contains(" values hashing to ");
    return hashed ? List.of(values.size() + " values hashing to " + hash(values)) : values;
  }

  private static String cell(@Nullable Object value, char type) {
    if (value == null) {
      return "NULL";
    } else if (type == 'T') {
      return value.toString().isEmpty() ? "(empty)" : value.toString();
    }
    // SQLite reads text that is no number as zero.
    Number number = value instanceof Number given ? given : Boolean.TRUE.equals(value) ? 1 : 0;
    return type == 'I'
        ? Long.toString(number.longValue())
        : new BigDecimal(number.doubleValue()).setScale(3, RoundingMode.HALF_UP).toPlainString();
  }

  private static String hash(List<String> values) {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      values.forEach(value -> digest.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
