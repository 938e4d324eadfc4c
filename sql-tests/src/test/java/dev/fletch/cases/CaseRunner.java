package dev.fletch.cases;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Runs case files through the driver on the class path, which is quicker than building the jar. */
public final class CaseRunner {
  private CaseRunner() {}

  /** Takes the files, prints each miss, and exits with 1 if there was any. */
  public static void main(String[] files) throws IOException, SQLException {
    boolean allRight = true;
    for (String file : files) {
      allRight &= run(Path.of(file));
    }
    System.exit(allRight ? 0 : 1);
  }

  private static boolean run(Path file) throws IOException, SQLException {
    List<Case> cases = Case.readAll(file);
    int right = 0;
    try (Connection connection =
        DriverManager.getConnection("jdbc:fletch:" + file.resolveSibling("data"))) {
      for (Case each : cases) {
        Optional<String> miss = each.miss(connection);
        miss.ifPresent(text -> System.out.println("# " + each.title() + "\n" + text + "\n"));
        right += miss.isEmpty() ? 1 : 0;
      }
    }
    System.out.println(file + ": " + right + " of " + cases.size() + " right");
    return right == cases.size();
  }
}
