package dev.fletch.store.disk;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** Turns a user's name into one file name that every system takes and that leads nowhere else. */
public final class SafeNames {
  private static final int LONGEST = 120;
  private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)[0-9]");

  private SafeNames() {}

  /** Keeps ASCII letters, digits, {@code -} and {@code _}; other bytes become {@code %XX}. */
  public static String of(String name) {
    byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
    boolean device = DEVICE.matcher(name).matches();
    StringBuilder safe = new StringBuilder();
    for (byte each : bytes) {
      boolean plain = each > 0 && (Character.isLetterOrDigit(each) || each == '-' || each == '_');
      if (plain && !(device && safe.isEmpty())) {
        safe.append((char) each);
      } else {
        safe.append('%').append(HexFormat.of().withUpperCase().toHexDigits(each));
      }
    }
    return safe.length() <= LONGEST
        ? safe.toString()
        : safe.substring(0, LONGEST / 2) + "~" + UUID.nameUUIDFromBytes(bytes);
  }
}
