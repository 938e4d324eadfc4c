package dev.fletch.format.parquet.compression;

import dev.fletch.memory.RawMemory;

/**
 * Decodes Snappy in steps, so that a reader can stop at the bytes it wants and go on later.
 *
 * <p>Its loop moves whole words and checks a position once per element. So both the input and the
 * output must be followed by {@link #MARGIN} bytes that may be read and, for the output, written.
 */
public final class SnappyDecoder {
  /** More than the longest element that {@link #decode} handles, with the words it overruns by. */
  public static final int MARGIN = 96;

  /** Why {@link #decode} stopped. */
  public enum Stop {
    /** The input or the output reached its limit. */
    LIMIT,
    /** The next {@link #literalLength} bytes of input are output, and the caller copies them. */
    LONG_LITERAL,
    /** An element refers to output from before the floor. */
    BELOW_FLOOR
  }

  private long input;
  private long output;
  private long literalLength;

  /** The address of the first input byte that is not yet decoded. */
  public long input() {
    return input;
  }

  /** The address after the last byte of output. */
  public long output() {
    return output;
  }

  public long literalLength() {
    return literalLength;
  }

  /**
   * Decodes each element that starts before both limits.
   *
   * @param floor the address of the first byte of output that elements may refer to
   */
  public Stop decode(long from, long inputLimit, long to, long outputLimit, long floor) {
    long in = from;
    long out = to;
    Stop stop = Stop.LIMIT;
    while (in < inputLimit && out < outputLimit) {
      long word = RawMemory.getLong(in);
      int kind = (int) word & 3;
      int length = (((int) word & 0xff) >>> 2) + 1;
      if (kind == 0) {
        if (length > 60) {
          int lengthBytes = length - 60;
          literalLength = ((word >>> 8) & ((1L << (lengthBytes << 3)) - 1)) + 1;
          in += 1 + lengthBytes;
          stop = Stop.LONG_LITERAL;
          break;
        }
        copy(in + 1, out, length);
        in += 1 + length;
      } else {
        long offset;
        if (kind == 1) {
          length = 4 + (((int) word >>> 2) & 7);
          offset = (word & 0xe0) << 3 | ((word >>> 8) & 0xff);
        } else {
          offset = (word >>> 8) & (kind == 2 ? 0xffffL : 0xffffffffL);
        }
        if (offset == 0 || out - offset < floor) {
          stop = Stop.BELOW_FLOOR;
          break;
        }
        in += kind == 3 ? 5 : kind + 1;
        if (offset >= Long.BYTES) {
          copy(out - offset, out, length);
        } else {
          repeat(out, (int) offset, length);
        }
      }
      out += length;
    }
    input = in;
    output = out;
    return stop;
  }

  private static void copy(long from, long to, int length) {
    RawMemory.putLong(to, RawMemory.getLong(from));
    for (int done = Long.BYTES; done < length; done += Long.BYTES) {
      RawMemory.putLong(to + done, RawMemory.getLong(from + done));
    }
  }

  /** Repeats the last few bytes of output. */
  private static void repeat(long to, int period, int length) {
    int bits = period << 3;
    long pattern = RawMemory.getLong(to - period) & ((1L << bits) - 1);
    for (int filled = bits; filled < Long.SIZE; filled <<= 1) {
      pattern |= pattern << filled;
    }
    int step = Long.BYTES - Long.BYTES % period;
    for (int done = 0; done < length; done += step) {
      RawMemory.putLong(to + done, pattern);
    }
  }
}
