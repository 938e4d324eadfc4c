package dev.fletch.format.database;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The passwords of one database, wherever they were given, so that no message shows them. */
final class Secrets {
  private static final String MASK = "***";
  private static final String KEY = "(?i)\\w*(?:password|passwd|pwd|secret|token)";

  /** As a property of the URL, and as {@code //user:password@} or {@code :user/password@}. */
  private static final Pattern IN_URL =
      Pattern.compile(KEY + "=([^&;]+)|//[^/:@]*:([^/]+)@|:[^/:@]+/([^/]+)@");

  private final List<String> texts;

  private Secrets(List<String> texts) {
    this.texts = texts;
  }

  static Secrets in(String url, Properties properties) {
    List<String> texts = new ArrayList<>(List.of(url));
    for (String key : properties.stringPropertyNames()) {
      if (key.matches(KEY)) {
        texts.add(properties.getProperty(key));
      }
    }
    Matcher matcher = IN_URL.matcher(url);
    while (matcher.find()) {
      for (int group = 1; group <= matcher.groupCount(); group++) {
        if (matcher.group(group) != null) {
          texts.add(matcher.group(group));
          texts.add(decoded(matcher.group(group)));
        }
      }
    }
    texts.removeIf(String::isEmpty);
    texts.sort(Comparator.comparingInt(String::length).reversed());
    return new Secrets(texts);
  }

  String hide(String message) {
    String hidden = message;
    for (String text : texts) {
      hidden = hidden.replace(text, MASK);
    }
    return hidden;
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }
}
