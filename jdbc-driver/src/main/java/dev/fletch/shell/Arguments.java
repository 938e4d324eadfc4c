package dev.fletch.shell;

import dev.fletch.shell.output.OutputFormat;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. */
@Command(
    name = "fletch",
    sortOptions = false,
    description =
        "Runs SQL over a folder of data files. Without -e or -f it opens a prompt, or reads statements from standard input if that is no terminal.")
final class Arguments {
  private static final String URL_PREFIX = "jdbc:fletch:";
  private static final Pattern EXPORTS = Pattern.compile("(?i);\\s*exports\\s*=");

  private final List<ScriptSource> sources = new ArrayList<>();

  @Parameters(
      paramLabel = "FOLDER",
      description = "A folder, a file or model=FILE, perhaps followed by ;key=value settings.")
  String location = "";

  @Option(
      names = "--format",
      order = 3,
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  OutputFormat format = OutputFormat.TABLE;

  @Option(
      names = "--classpath",
      order = 4,
      paramLabel = "JARS",
      description = "JDBC drivers for the databases that a model names.")
  List<String> classPaths = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      order = 5,
      usageHelp = true,
      description = "Show this text.")
  boolean help;

  private interface ScriptSource {
    String read() throws IOException;
  }

  @Option(
      names = {"-e", "--execute"},
      order = 1,
      paramLabel = "SQL",
      description = "Run these statements, and exit.")
  void execute(List<String> soFar) {
    soFar.stream().skip(Math.max(0, soFar.size() - 1)).forEach(sql -> sources.add(() -> sql));
  }

  @Option(
      names = {"-f", "--file"},
      order = 2,
      paramLabel = "FILE",
      description = "Run the statements of this file, and exit.")
  void file(List<Path> soFar) {
    soFar.stream()
        .skip(Math.max(0, soFar.size() - 1))
        .forEach(file -> sources.add(() -> Script.read(file)));
  }

  OutputFormat format() {
    return format;
  }

  /** The texts of all {@code -e} and {@code -f} options, in the order given. */
  List<String> scripts() throws IOException {
    List<String> scripts = new ArrayList<>();
    for (ScriptSource source : sources) {
      scripts.add(source.read());
    }
    return scripts;
  }

  /** The URL to connect to, under which {@code COPY} writes to the current directory. */
  String url() {
    String url = location.startsWith(URL_PREFIX) ? location : URL_PREFIX + location;
    return EXPORTS.matcher(url).find() ? url : url + ";exports=.";
  }

  /** Makes the jars of {@code --classpath} visible through this thread's context class loader. */
  void loadDrivers() throws IOException {
    List<URL> jars = new ArrayList<>();
    for (String classPath : classPaths) {
      for (String entry : classPath.split(File.pathSeparator, -1)) {
        if (!Files.exists(Path.of(entry))) {
          throw new IOException("--classpath names " + entry + ", which does not exist");
        }
        jars.add(Path.of(entry).toUri().toURL());
      }
    }
    if (!jars.isEmpty()) {
      Thread thread = Thread.currentThread();
      thread.setContextClassLoader(
          new URLClassLoader(jars.toArray(URL[]::new), thread.getContextClassLoader()));
    }
  }
}
