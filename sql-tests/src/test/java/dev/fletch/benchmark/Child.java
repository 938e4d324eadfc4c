package dev.fletch.benchmark;

import dev.fletch.harness.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the processes that a measurement needs. Their standard error is this process's. */
final class Child {
  static final String CLASS_PATH = System.getProperty("java.class.path");

  private Child() {}

  static List<String> java(
      List<String> flags, String classPath, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(Project.java()));
    command.addAll(flags);
    command.addAll(List.of("-cp", classPath, main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  /** A class path of one driver's jar and the benchmark's own classes. */
  static String classPathWith(Path driver) {
    return driver + File.pathSeparator + Project.locationOf(Child.class);
  }

  static Process start(List<String> command) throws IOException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    process.getOutputStream().close();
    return process;
  }

  /** Runs a command to its end, and returns its standard output. */
  static byte[] run(List<String> command) throws IOException {
    return finish(start(command));
  }

  static byte[] finish(Process process) throws IOException {
    byte[] output = process.getInputStream().readAllBytes();
    int status = process.onExit().join().exitValue();
    if (status != 0) {
      throw new IOException("A child process ended with status " + status);
    }
    return output;
  }
}
