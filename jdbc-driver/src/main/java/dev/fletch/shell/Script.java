package dev.fletch.shell;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a script, and cuts it into SQL statements and sqlline commands. */
final class Script {
  private static final String COMMAND = "!";

  private Script() {}

  static String read(Path file) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IOException("Cannot read the script " + file);
    }
    return decode(Files.readAllBytes(file), file.toString());
  }

  /** Decodes UTF-8, or the UTF-16 with a byte order mark that Windows tools write. */
  static String decode(byte[] bytes, String name) throws IOException {
    boolean utf16 = bytes.length >= 2 && (bytes[0] & 0xFF) >= 0xFE && (bytes[0] ^ bytes[1]) == 1;
    Charset charset = utf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
    try {
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new IOException(name + " is not valid " + charset + "; save it as UTF-8", e);
    }
  }

  static boolean isCommand(String statement) {
    return statement.startsWith(COMMAND);
  }

  /** A statement ends at a semicolon outside quotes and comments, a command at its line's end. */
  static List<String> statements(String text) {
    List<String> statements = new ArrayList<>();
    for (int start = skipBlanks(text, 0); start < text.length(); ) {
      int end =
          text.startsWith(COMMAND, start) ? endOfLine(text, start) : endOfStatement(text, start);
      if (end > start) {
        String statement = text.substring(start, end).strip();
        statements.add(
            statement.endsWith(";") && isCommand(statement)
                ? statement.substring(0, statement.length() - 1)
                : statement);
      }
      start = skipBlanks(text, text.startsWith(";", end) ? end + 1 : end);
    }
    return statements;
  }

  private static int skipBlanks(String text, int from) {
    int at = from;
    while (at < text.length()) {
      int next = Character.isWhitespace(text.charAt(at)) ? at + 1 : skipComment(text, at);
      if (next == at) {
        break;
      }
      at = next;
    }
    return at;
  }

  private static int endOfStatement(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) != ';') {
      char c = text.charAt(at);
      boolean quote = c == '\'' || c == '"' || c == '`';
      if (startsEscapedText(text, at)) {
        at = afterEscapedText(text, at + 2);
      } else if (quote) {
        at = after(text, String.valueOf(c), at + 1);
      } else {
        at = Math.max(at + 1, skipComment(text, at));
      }
    }
    return at;
  }

  private static boolean startsEscapedText(String text, int at) {
    return text.regionMatches(true, at, "E'", 0, 2)
        && (at == 0 || !Character.isJavaIdentifierPart(text.charAt(at - 1)));
  }

  /** In {@code E'...'}, a quote after a backslash ends nothing. */
  private static int afterEscapedText(String text, int from) {
    int at = from;
    while (at < text.length() && (text.charAt(at) != '\'' || text.startsWith("''", at))) {
      at += text.charAt(at) == '\\' || text.charAt(at) == '\'' ? 2 : 1;
    }
    return Math.min(at + 1, text.length());
  }

  private static int endOfLine(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  /** A comment that is never closed stays, so that the parser reports it. */
  private static int skipComment(String text, int at) {
    if (text.startsWith("--", at)) {
      return endOfLine(text, at);
    }
    int close = text.startsWith("/*", at) ? text.indexOf("*/", at + 2) : -1;
    return close < 0 ? at : close + 2;
  }

  private static int after(String text, String ending, int from) {
    int found = text.indexOf(ending, from);
    return found < 0 ? text.length() : found + ending.length();
  }
}
