package dev.fletch.cast;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one JSON value into lists, maps, strings, booleans, {@link Numeral}s and nulls. */
public final class JsonReader {
  private static final int DEEPEST = 500;
  private static final Pattern NUMBER =
      Pattern.compile("-?+(?:0|[1-9]\\d*+)(?:\\.\\d++)?+(?:[eE][+-]?+\\d++)?+");

  /** A number as it was written, which no Java type would always keep. */
  public record Numeral(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private final String text;
  private final Matcher number;
  private int position;

  private JsonReader(String text) {
    this.text = text;
    this.number = NUMBER.matcher(text);
  }

  /**
   * The value that a text holds.
   *
   * @throws ArgumentException if the text is no JSON
   */
  public static @Nullable Object read(String text) {
    JsonReader reader = new JsonReader(text);
    Object value = reader.value(0);
    reader.skipSpace();
    if (reader.position < text.length()) {
      throw reader.malformed();
    }
    return value;
  }

  private @Nullable Object value(int depth) {
    if (depth > DEEPEST) {
      throw new FletchException(
          ErrorCode.LIMIT_EXCEEDED, "JSON text may nest at most " + DEEPEST + " levels deep");
    } else if (accept("\"")) {
      return string();
    } else if (accept("{")) {
      return object(depth);
    } else if (accept("[")) {
      return array(depth);
    } else if (accept("true")) {
      return true;
    } else if (accept("false")) {
      return false;
    } else if (accept("null")) {
      return null;
    } else if (!number.region(position, text.length()).lookingAt()) {
      throw malformed();
    }
    position = number.end();
    return new Numeral(number.group());
  }

  private Map<String, @Nullable Object> object(int depth) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    if (!accept("}")) {
      do {
        expect("\"");
        String key = string();
        expect(":");
        members.put(key, value(depth + 1));
      } while (accept(","));
      expect("}");
    }
    return members;
  }

  private List<@Nullable Object> array(int depth) {
    List<@Nullable Object> elements = new ArrayList<>();
    if (!accept("]")) {
      do {
        elements.add(value(depth + 1));
      } while (accept(","));
      expect("]");
    }
    return elements;
  }

  private String string() {
    StringBuilder value = new StringBuilder();
    for (char next = next(); next != '"'; next = next()) {
      if (next < ' ') {
        throw malformed();
      }
      value.append(next == '\\' ? escaped() : next);
    }
    return value.toString();
  }

  private char escaped() {
    char letter = next();
    int known = "\"\\/bfnrt".indexOf(letter);
    if (known >= 0) {
      return "\"\\/\b\f\n\r\t".charAt(known);
    }
    int code = 0;
    for (int i = 0; i < 4; i++) {
      char digit = next();
      if (letter != 'u' || !HexFormat.isHexDigit(digit)) {
        throw malformed();
      }
      code = code * 16 + HexFormat.fromHexDigit(digit);
    }
    return (char) code;
  }

  private char next() {
    if (position == text.length()) {
      throw malformed();
    }
    return text.charAt(position++);
  }

  private void skipSpace() {
    while (position < text.length() && " \t\r\n".indexOf(text.charAt(position)) >= 0) {
      position++;
    }
  }

  private boolean accept(String token) {
    skipSpace();
    boolean found = text.startsWith(token, position);
    position += found ? token.length() : 0;
    return found;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw malformed();
    }
  }

  private ArgumentException malformed() {
    return new ArgumentException(
        ErrorCode.INVALID_VALUE,
        TextForm.quoted(text) + " is no JSON: look at character " + (position + 1));
  }
}
