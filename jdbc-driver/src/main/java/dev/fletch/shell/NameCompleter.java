package dev.fletch.shell;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Completes the names of tables, and of the columns of those tables that the line mentions. Only
 * their files are opened.
 */
final class NameCompleter implements Completer {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Pattern ASCII_WORD = Pattern.compile("[A-Za-z]\\w*");
  private static final Pattern NAME_AT_END = Pattern.compile("\"?[\\p{L}\\p{N}_]*$");

  /** With no more tables than this, columns complete before {@code FROM} has been typed. */
  private static final int FEW_TABLES = 10;

  private final Connection connection;

  private record Table(String schema, String name) {}

  NameCompleter(Connection connection) {
    this.connection = connection;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    // To JLine, "sum(t.fa" is one word, and a candidate must replace all of it.
    String before =
        NAME_AT_END.matcher(line.word().substring(0, line.wordCursor())).replaceFirst("");
    for (String name : names(line.line())) {
      candidates.add(new Candidate(before + name, name, null, null, null, null, false));
    }
  }

  /** The names on offer, quoted where SQL needs it. */
  Set<String> names(String line) {
    Set<String> names = new TreeSet<>();
    try (Statement sql = connection.createStatement()) {
      List<Table> tables = tables();
      for (Table table : tables) {
        names.add(quote(table.name(), sql));
      }
      List<Table> mentioned =
          tables.stream().filter(table -> mentions(line, table.name())).toList();
      for (Table table : mentioned.isEmpty() && tables.size() <= FEW_TABLES ? tables : mentioned) {
        addColumns(table, names, sql);
      }
    } catch (SQLException e) {
      // What was found still helps, and the statement itself will report the fault.
    }
    return names;
  }

  private List<Table> tables() throws SQLException {
    List<Table> tables = new ArrayList<>();
    try (ResultSet rows =
        connection.getMetaData().getTables(null, null, "%", new String[] {"TABLE", "VIEW"})) {
      while (rows.next()) {
        tables.add(new Table(rows.getString("TABLE_SCHEM"), rows.getString("TABLE_NAME")));
      }
    }
    return tables;
  }

  private void addColumns(Table table, Set<String> names, Statement sql) throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    String escape = Matcher.quoteReplacement(metaData.getSearchStringEscape());
    UnaryOperator<String> exactly = name -> name.replaceAll("[%_\\\\]", escape + "$0");
    try (ResultSet rows =
        metaData.getColumns(
            null, exactly.apply(table.schema()), exactly.apply(table.name()), "%")) {
      while (rows.next()) {
        names.add(quote(rows.getString("COLUMN_NAME"), sql));
      }
    }
  }

  private static boolean mentions(String line, String name) {
    return Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)").matcher(line).find();
  }

  /** JDBC's simple names leave out reserved words, but also letters that SQL takes unquoted. */
  private static String quote(String name, Statement sql) throws SQLException {
    boolean plain =
        ASCII_WORD.matcher(name).matches()
            ? sql.isSimpleIdentifier(name)
            : PLAIN_NAME.matcher(name).matches();
    return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
  }
}
