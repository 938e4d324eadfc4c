package dev.fletch.execution;

import dev.fletch.error.ArgumentException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Switches that never change an answer. Tests turn them to reach, with small data, the paths that
 * large data takes.
 *
 * @param batchRows the most rows that a source or operator puts in one batch
 * @param fusion whether stages fold into the scan
 * @param pruning whether sources and indexes skip chunks by what they know of them
 * @param alwaysSpill whether operators spill at every chance
 * @param collidingHashes whether hash tables keep only a few bits of each hash
 */
public record Tuning(
    int batchRows, boolean fusion, boolean pruning, boolean alwaysSpill, boolean collidingHashes) {
  /** A 64-bit column of this many rows fills 64 KiB, so a batch stays in the core's own cache. */
  public static final Tuning DEFAULT = new Tuning(8192, true, true, false, false);

  /** About the most that a batch of large rows should hold. */
  public static final long BATCH_BYTES = 4 << 20;

  /**
   * The default, changed by a list such as {@code "no-fusion,tiny-batches"}. The others are {@code
   * no-pruning}, {@code always-spill} and {@code colliding-hashes}.
   */
  public static Tuning parse(String switches) {
    Set<String> on = new HashSet<>(Arrays.asList(switches.split("\\s*,\\s*", -1)));
    on.remove("");
    Tuning tuning =
        new Tuning(
            on.remove("tiny-batches") ? 3 : DEFAULT.batchRows,
            !on.remove("no-fusion"),
            !on.remove("no-pruning"),
            on.remove("always-spill"),
            on.remove("colliding-hashes"));
    if (!on.isEmpty()) {
      throw new ArgumentException("Unknown tuning switch " + on);
    }
    return tuning;
  }
}
