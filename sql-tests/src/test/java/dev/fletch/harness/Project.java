package dev.fletch.harness;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where things lie in the checkout. */
public final class Project {
  private Project() {}

  /** The checkout's top folder, found from the working directory. */
  public static Path root() {
    for (Path folder = Path.of("").toAbsolutePath(); folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve("jdbc-driver/pom.xml"))) {
        return folder;
      }
    }
    throw new IllegalStateException("Run this from inside a checkout of Fletch");
  }

  /** The {@code java} command of the running JDK. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** The jar or folder that a class was loaded from. */
  public static Path locationOf(Class<?> type) {
    return Path.of(
        java.net.URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
