package dev.fletch.harness;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The shaded driver, loaded apart from the test's class path as a BI tool loads it. */
public final class BuiltJar {
  private static @Nullable Driver driver;

  private BuiltJar() {}

  public static Path path() {
    Path jar = Project.root().resolve("jdbc-driver/target/fletch-jdbc.jar");
    if (!Files.isRegularFile(jar)) {
      throw new IllegalStateException(jar + " is missing; build it with: mvn package -DskipTests");
    }
    return jar;
  }

  /** A new class loader that sees the jar and the JDK alone. */
  public static URLClassLoader newLoader() {
    try {
      URL[] jars = {path().toUri().toURL()};
      return new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The jar's driver, loaded once for all tests. */
  public static synchronized Driver driver() {
    if (driver == null) {
      driver = ServiceLoader.load(Driver.class, newLoader()).findFirst().orElseThrow();
    }
    return driver;
  }

  /** Connects to a folder or file, which {@code ;key=value} settings may follow. */
  public static Connection connect(Object location) throws SQLException {
    return driver().connect("jdbc:fletch:" + location, new Properties());
  }
}
