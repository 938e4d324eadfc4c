package dev.fletch.clients;

import dev.fletch.harness.BuiltJar;
import dev.fletch.harness.Project;
import java.nio.file.Path;
import javax.sql.DataSource;

/** The built jar's own data source, made as a container makes one. */
final class JarDataSource {
  static final Path EXAMPLE = Project.root().resolve("src/example");

  private JarDataSource() {}

  static DataSource of(Object location) throws ReflectiveOperationException {
    Class<?> type =
        BuiltJar.driver().getClass().getClassLoader().loadClass("dev.fletch.jdbc.FletchDataSource");
    Object source = type.getConstructor().newInstance();
    type.getMethod("setUrl", String.class).invoke(source, "jdbc:fletch:" + location);
    return (DataSource) source;
  }
}
