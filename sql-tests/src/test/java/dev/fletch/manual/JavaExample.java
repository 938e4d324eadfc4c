package dev.fletch.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles and runs Java statements from the manual. */
final class JavaExample {
  private static final String PROGRAM =
      """
      import static dev.fletch.expression.Expression.field;
      import static dev.fletch.function.kernel.Parameter.TEXT;
      import dev.fletch.audit.*;
      import dev.fletch.batch.*;
      import dev.fletch.format.Options;
      import dev.fletch.format.arrow.*;
      import dev.fletch.format.database.*;
      import dev.fletch.format.parquet.*;
      import dev.fletch.function.kernel.*;
      import dev.fletch.index.*;
      import dev.fletch.pipeline.*;
      import dev.fletch.processor.*;
      import dev.fletch.selection.*;
      import java.nio.file.Path;
      import java.sql.*;
      import java.util.*;
      import org.apache.arrow.vector.ipc.ArrowReader;

      public class Example {
        public static void run(Path checkout, java.io.PrintStream out) throws Exception {
          %s
        }
      }
      """;

  private JavaExample() {}

  /** What the statements print, as if they ran in this folder. */
  static String run(String statements, Path checkout)
      throws IOException, ReflectiveOperationException {
    // A test can change neither its working directory nor, safely, its standard output.
    String body =
        statements
            .replace("Path.of(", "checkout.resolve(")
            .replace("\"jdbc:fletch:", "\"jdbc:fletch:\" + checkout + \"/")
            .replace("System.out", "out");
    Path source = Files.writeString(checkout.resolve("Example.java"), PROGRAM.formatted(body));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    String[] arguments = {
      "-proc:none",
      "-nowarn",
      "-encoding",
      "UTF-8",
      "-cp",
      System.getProperty("java.class.path"),
      source.toString()
    };
    int status = ToolProvider.getSystemJavaCompiler().run(null, printed, printed, arguments);
    assertThat(status).as(printed.toString(UTF_8)).isZero();

    printed.reset();
    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {checkout.toUri().toURL()}, JavaExample.class.getClassLoader())) {
      loader
          .loadClass("Example")
          .getMethod("run", Path.class, PrintStream.class)
          .invoke(null, checkout, new PrintStream(printed, true, UTF_8));
    }
    return printed.toString(UTF_8);
  }
}
