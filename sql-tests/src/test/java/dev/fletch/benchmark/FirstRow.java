package dev.fletch.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Prints the first cell of a query. It uses nothing else, so that it times a driver alone. */
final class FirstRow {
  private FirstRow() {}

  /** Takes a URL and a query. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(arguments[1])) {
      result.next();
      System.out.println(result.getString(1));
    }
  }
}
