package dev.fletch.mutation;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;

/** Random changes to a file's bytes. */
final class Damage {
  private static final byte[] SYMBOLS = "\"\\\n,:.{}[]<>/-e09a".getBytes(StandardCharsets.US_ASCII);

  /** Binary formats keep their metadata this near to an end. */
  private static final int EDGE = 1200;

  private Damage() {}

  /** A copy with one to three changes. */
  static byte[] of(byte[] valid, Random random) {
    byte[] bytes = valid.clone();
    for (int left = 1 + random.nextInt(3); left > 0 && bytes.length > 0; left--) {
      bytes = change(bytes, place(bytes.length, random), random);
    }
    return bytes;
  }

  private static int place(int length, Random random) {
    int near = random.nextInt(Math.min(length, EDGE));
    return switch (random.nextInt(3)) {
      case 0 -> near;
      case 1 -> length - 1 - near;
      default -> random.nextInt(length);
    };
  }

  private static byte[] change(byte[] bytes, int at, Random random) {
    switch (random.nextInt(12)) {
      case 0 -> {
        // Cuts the file short, drops some bytes, or repeats some.
        int resume = random.nextInt(3) == 0 ? bytes.length : at - 30 + random.nextInt(60);
        resume = Math.max(0, Math.min(resume, bytes.length));
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        changed.write(bytes, 0, at);
        changed.write(bytes, resume, bytes.length - resume);
        return changed.toByteArray();
      }
      case 1, 2 -> {
        // A length or an offset becomes -1, or as large as can be.
        int end = Math.min((at | 3) + 1, bytes.length);
        Arrays.fill(bytes, at & ~3, end, (byte) -1);
        bytes[end - 1] = (byte) (random.nextBoolean() ? -1 : Byte.MAX_VALUE);
      }
      case 3, 4, 5 -> bytes[at] = SYMBOLS[random.nextInt(SYMBOLS.length)];
      case 6, 7 -> bytes[at] = (byte) random.nextInt();
      default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
    }
    return bytes;
  }
}
