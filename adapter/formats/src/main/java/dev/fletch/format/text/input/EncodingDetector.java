package dev.fletch.format.text.input;

import dev.fletch.format.Options;
import dev.fletch.format.io.OpenFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Finds a text file's compression and encoding. */
public final class EncodingDetector {
  public static final String OPTION = "encoding";

  private static final int HEAD_BYTES = 512;
  private static final int PIECE_BYTES = 1 << 16;
  private static final int LONGEST_CHARACTER = 4;

  /** A sample with this many characters past ASCII has shown its encoding. */
  private static final int ENOUGH = 1000;

  private int wellFormed;
  private int malformed;
  private int malformedRuns;

  private EncodingDetector() {}

  /** Goes by the option, or else a byte order mark, or else the bytes themselves. */
  public static Decoding detect(OpenFile file, Options options, ReadSizes sizes) {
    return detect(file, options, sizes, head -> Optional.empty());
  }

  /** The same for a format whose first bytes, read as Latin-1, may name their encoding. */
  public static Decoding detect(
      OpenFile file, Options options, ReadSizes sizes, Function<String, Optional<String>> named) {
    Compression compression = Compression.of(file);
    Signature signature = Signature.of(file);
    if (compression == Compression.NONE && signature != Signature.OTHER) {
      throw signature.refuse(file);
    }
    Decoding raw = new Decoding(compression, StandardCharsets.UTF_8, false, 0, List.of());
    String head = new String(raw.head(file, HEAD_BYTES), StandardCharsets.ISO_8859_1);
    Optional<Charset> given = options.text(OPTION).map(name -> given(name, options));
    Optional<Charset> known =
        given
            .or(() -> marked(head))
            .or(() -> named.apply(head).flatMap(EncodingDetector::declared));
    List<String> warnings = new ArrayList<>();
    Charset charset =
        known.orElseGet(() -> new EncodingDetector().guess(file, raw, sizes, warnings));
    boolean transcoded = !charset.equals(StandardCharsets.UTF_8);
    byte[] first = new Decoding(compression, charset, transcoded, 0, warnings).head(file, 3);
    int start = new String(first, StandardCharsets.UTF_8).equals("\uFEFF") ? first.length : 0;
    return new Decoding(compression, charset, transcoded, start, List.copyOf(warnings));
  }

  private static Charset given(String name, Options options) {
    try {
      return Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw options.invalid(OPTION, "the name of an encoding, such as UTF-8 or windows-1252");
    }
  }

  /** Files that were saved again often keep a declaration of UTF-8 or UTF-16 that is now false. */
  private static Optional<Charset> declared(String name) {
    return name.toUpperCase(Locale.ROOT).startsWith("UTF") || !Charset.isSupported(name)
        ? Optional.empty()
        : Optional.of(Charset.forName(name));
  }

  private static Optional<Charset> marked(String head) {
    if (head.startsWith("\u00EF\u00BB\u00BF")) {
      return Optional.of(StandardCharsets.UTF_8);
    } else if (head.startsWith("\u00FF\u00FE\0\0")) {
      return Optional.of(Charset.forName("UTF-32LE"));
    } else if (head.startsWith("\0\0\u00FE\u00FF")) {
      return Optional.of(Charset.forName("UTF-32BE"));
    }
    int[] zeros = new int[2];
    for (int i = 0; i < head.length(); i++) {
      zeros[i & 1] += head.charAt(i) == 0 ? 1 : 0;
    }
    int many = Math.max(1, head.length() / 8);
    if (head.startsWith("\u00FF\u00FE") || (zeros[1] > many && zeros[1] > 8 * zeros[0])) {
      return Optional.of(StandardCharsets.UTF_16LE);
    } else if (head.startsWith("\u00FE\u00FF") || (zeros[0] > many && zeros[0] > 8 * zeros[1])) {
      return Optional.of(StandardCharsets.UTF_16BE);
    }
    return Optional.empty();
  }

  private Charset guess(OpenFile file, Decoding raw, ReadSizes sizes, List<String> warnings) {
    byte[] piece = new byte[PIECE_BYTES];
    if (raw.isSeekable() && file.size() > sizes.whole()) {
      count(raw.open(file, 0), 16L * sizes.sample(), piece, false);
      for (long offset : sizes.sampleOffsets(0, file.size())) {
        count(raw.open(file, offset), sizes.sample(), piece, true);
      }
    } else {
      count(raw.open(file, 0), sizes.whole(), piece, false);
    }
    // Another encoding forms UTF-8 only by rare chance. A mix is UTF-8 with cells that are errors.
    if (malformed <= 2 * wellFormed) {
      return StandardCharsets.UTF_8;
    }
    if (malformedRuns * 8 > malformed) {
      warnings.add(
          file.source().name()
              + " is not UTF-8 and was read as windows-1252, but does not look like a Western"
              + " language; if its letters are wrong, set the option 'encoding'");
    }
    return Charset.forName("windows-1252");
  }

  private void count(ByteFeed feed, long bytes, byte[] piece, boolean midText) {
    try (feed) {
      int kept = 0;
      for (long done = 0; done < bytes && wellFormed + malformed < ENOUGH; ) {
        int limit = kept + feed.read(piece, kept, piece.length - kept);
        boolean last = limit < piece.length;
        int at = 0;
        while (midText && done == 0 && at < Math.min(limit, 3) && (piece[at] & 0xC0) == 0x80) {
          at++;
        }
        at = count(piece, at, last ? limit : limit - LONGEST_CHARACTER, limit);
        if (last) {
          return;
        }
        kept = limit - at;
        System.arraycopy(piece, at, piece, 0, kept);
        done += at + LONGEST_CHARACTER;
      }
    }
  }

  private int count(byte[] bytes, int from, int to, int limit) {
    int at = ByteSearch.asciiEnd(bytes, from, to);
    while (at < to) {
      int length = Utf8.sequenceLength(bytes, at, limit);
      if (length > 0) {
        wellFormed++;
      } else {
        malformed++;
        malformedRuns += at + 2 < limit && (bytes[at + 1] & bytes[at + 2]) < 0 ? 1 : 0;
      }
      at += Math.max(length, 1);
      at = Math.max(at, ByteSearch.asciiEnd(bytes, at, to));
    }
    return at;
  }
}
