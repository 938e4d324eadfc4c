package dev.fletch.mutation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Damages each {@link Target} again and again, and prints every outcome that is not allowed. */
final class Search {
  private static final int TIMEOUT_SECONDS = 30;
  private static final int KINDS_OF_FILE = 13;

  private final Target target;
  private final Map<String, List<String>> validRows = new HashMap<>();
  private int faults;
  private int noticed;

  private Search(Target target) {
    this.target = target;
  }

  /** Takes an empty folder, the number of mutations of each file, and a seed. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Path folder = Path.of(arguments[0]);
    int faults = 0;
    try (Connection writer = connect(folder + ";exports=" + folder)) {
      List<Target> targets = Target.writeAll(writer, folder);
      if (targets.size() != KINDS_OF_FILE) {
        throw new IllegalStateException("Some files were not found: " + targets);
      }
      for (Target target : targets) {
        System.out.println(folder.relativize(target.file()));
        faults +=
            new Search(target).run(Integer.parseInt(arguments[1]), Long.parseLong(arguments[2]));
      }
    }
    System.exit(faults == 0 ? 0 : 1);
  }

  private int run(int mutations, long seed) throws IOException, SQLException {
    for (String sql : target.queries()) {
      validRows.put(sql, read(sql));
    }
    noticed = 0;
    byte[] valid = Files.readAllBytes(target.file());
    Random random = new Random(seed);
    for (int round = 0; round < mutations; round++) {
      Files.write(target.file(), Damage.of(valid, random));
      for (String sql : target.queries()) {
        check(sql, round);
      }
    }
    Files.write(target.file(), valid);
    if (noticed == 0) {
      report("no damage was noticed, so the queries do not read this file");
    }
    return faults;
  }

  private void check(String sql, int round) {
    try {
      if (!read(sql).equals(validRows.get(sql))) {
        noticed++;
        if (target.kind() == Target.Kind.INDEX) {
          report("round " + round + ", " + sql + ": wrong rows");
        }
      }
    } catch (SQLException e) {
      noticed++;
      if (!isClear(e)) {
        report("round " + round + ", " + sql + ": " + e.getSQLState());
        e.printStackTrace(System.out);
      }
    }
  }

  private boolean isClear(SQLException error) {
    String state = error.getSQLState();
    String message = error.getMessage();
    if (state.equals("XX000") || state.equals("HYT00")) {
      return false;
    }
    return message.contains(target.file().getFileName().toString())
        || switch (target.kind()) {
          case DATA -> message.contains("Unknown column 'id'");
          case DEFINITIONS -> state.matches("42...|3F000|58P01|22...|0A000");
          case INDEX -> false;
        };
  }

  private List<String> read(String sql) throws SQLException {
    List<String> cells = new ArrayList<>();
    try (Connection connection = connect(target.location());
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(TIMEOUT_SECONDS);
      ResultSet rows = statement.executeQuery(sql);
      while (rows.next()) {
        for (int i = rows.getMetaData().getColumnCount(); i > 0; i--) {
          cells.add(rows.getString(i));
        }
      }
      noticed += statement.getWarnings() == null ? 0 : 1;
    }
    return cells;
  }

  private void report(String fault) {
    System.out.println("  " + fault);
    faults++;
  }

  private static Connection connect(String location) throws SQLException {
    return DriverManager.getConnection("jdbc:fletch:" + location + ";memoryLimit=64m");
  }
}
