package dev.fletch.benchmark;

import dev.fletch.harness.BuiltJar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** Runs a query through the built jar, in a new JVM with 256 MB each of heap and native memory. */
final class SmallHeap {
  private SmallHeap() {}

  /** Takes a URL, a query and the most rows to read, and writes the {@link Answer}. */
  public static void main(String[] arguments) throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        ObjectOutputStream out = new ObjectOutputStream(System.out)) {
      out.writeObject(Answer.of(connection, arguments[1], Integer.parseInt(arguments[2])));
    }
  }

  static Answer query(Path folder, String sql, int mostRows) throws IOException {
    String url = "jdbc:fletch:" + folder + ";memoryLimit=256m";
    byte[] output =
        Child.run(
            Child.java(
                List.of("-Xmx256m"),
                Child.classPathWith(BuiltJar.path()),
                SmallHeap.class,
                url,
                sql,
                Integer.toString(mostRows)));
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(output))) {
      return (Answer) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
