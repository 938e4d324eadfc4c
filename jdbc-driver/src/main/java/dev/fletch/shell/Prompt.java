package dev.fletch.shell;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Locale;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import sqlline.BuiltInProperty;
import sqlline.SqlLine;

/**
 * The interactive loop. sqlline edits lines and keeps the history; statements go to the same runner
 * as a script's, so that they print alike.
 */
final class Prompt {
  private final Connection connection;
  private final StatementRunner runner;
  private final SqlLineCommands commands;
  private final PrintWriter err;

  Prompt(Connection connection, StatementRunner runner, SqlLineCommands commands, PrintWriter err) {
    this.connection = connection;
    this.runner = runner;
    this.commands = commands;
    this.err = err;
  }

  void run() throws IOException {
    LineReader reader = lineReader(commands.sqlLine());
    err.println(
        "End a statement with ; and press Tab to complete names. Try !tables, !help, !quit.");
    try (Terminal terminal = reader.getTerminal()) {
      terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
      while (!commands.quitWasAsked()) {
        try {
          runAll(reader.readLine("fletch> "));
        } catch (UserInterruptException e) {
          // Ctrl-C drops what was typed.
        } catch (EndOfFileException e) {
          return;
        }
      }
    }
  }

  private LineReader lineReader(SqlLine sqlLine) throws IOException {
    Path history = Path.of(System.getProperty("user.home"), ".fletch_history");
    sqlLine.getOpts().set(BuiltInProperty.HISTORY_FILE, history.toString());
    LineReaderImpl reader = (LineReaderImpl) sqlLine.getConsoleReader(null, new DefaultHistory());
    NameCompleter names = new NameCompleter(connection);
    reader.setCompleter(
        (lineReader, line, candidates) ->
            (Script.isCommand(line.line()) && line.wordIndex() == 0
                    ? sqlLine.getCommandCompleter()
                    : names)
                .complete(lineReader, line, candidates));
    reader.setOpt(LineReader.Option.CASE_INSENSITIVE);
    reader.setOpt(LineReader.Option.AUTO_LIST);
    return reader;
  }

  private void runAll(String text) throws IOException {
    for (String statement : Script.statements(text)) {
      long start = System.nanoTime();
      if (Script.isCommand(statement)) {
        commands.run(statement);
      } else if (runner.run(statement)) {
        err.printf(
            Locale.ROOT, "%s in %.3f s%n", runner.summary(), (System.nanoTime() - start) / 1e9);
      } else {
        return;
      }
    }
  }
}
