package dev.fletch.store.run;

import dev.fletch.store.disk.ManifestFile;
import dev.fletch.store.disk.SafeNames;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The stored state of a run: version 1 of {@code fletch-run}.
 *
 * @param status {@code running}, {@code completed}, {@code halted} or {@code failed}
 * @param pendingMoves committed files that may still lie under their staged names
 */
public record RunManifest(
    String runId, String status, List<Input> inputs, List<Step> steps, List<Move> pendingMoves) {
  public static final String PENDING = "pending";
  public static final String RUNNING = "running";
  public static final String COMPLETED = "completed";
  public static final String HALTED = "halted";
  public static final String FAILED = "failed";

  public static final String FILTER = "filter";
  public static final String TRANSFORM = "transform";
  public static final String QUARANTINE = "quarantine";

  /** An input that has been copied into the run, with the rows that it had then. */
  public record Input(String name, String source, String path, long rows) {}

  /**
   * One step.
   *
   * @param kind {@code filter}, {@code transform} or {@code quarantine}
   * @param state {@code pending}, {@code completed}, {@code halted} or {@code failed}
   * @param started an ISO instant, or empty before the step has run
   */
  public record Step(
      String id,
      String title,
      String kind,
      String predicate,
      String state,
      String started,
      long durationMicros,
      String error,
      List<Outcome> files) {}

  /**
   * What a step, or one retry of it, did to one input.
   *
   * @param path the file of the rows that were removed or set aside; empty for a transform
   */
  public record Outcome(String name, long rowsKept, long rowsFiltered, String path) {}

  /** Paths within the run's folder. */
  public record Move(String from, String to) {}

  /** The manifest of the run in a folder. */
  public static ManifestFile<RunManifest> in(Path folder) {
    return new ManifestFile<>(
        folder.resolve(ManifestFile.NAME), "fletch-run", 1, RunManifest.class);
  }

  /** A run's id, which sorts by time. */
  public static String newId(Instant started) {
    String time =
        DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT)
            .format(started.atOffset(ZoneOffset.UTC));
    return time + "-" + UUID.randomUUID().toString().substring(0, 8);
  }

  /** Where an input's current rows lie. */
  public static String currentPath(String name) {
    return "ingested/" + SafeNames.of(name) + ".parquet";
  }

  /** Where the checksum of an input's rows lies, as they were copied. A run may lack it. */
  public static String checksumPath(String name) {
    return ".checksums/" + SafeNames.of(name);
  }

  /** Where the rows lie that a filter step removed. */
  public static String filteredPath(String stepId, String name) {
    return "filtered/" + SafeNames.of(stepId) + "/" + SafeNames.of(name) + ".parquet";
  }

  /** Where the rows lie that a step set aside; each retry has a file of its own. */
  public static String quarantinePath(String stepId, String name, long retry) {
    String suffix = retry == 0 ? "" : ".retry-" + retry;
    return "quarantine/" + SafeNames.of(stepId) + "/" + SafeNames.of(name) + suffix + ".parquet";
  }

  public RunManifest withStatus(String other) {
    return new RunManifest(runId, other, inputs, steps, pendingMoves);
  }

  public RunManifest withInput(Input input) {
    List<Input> more = Stream.concat(inputs.stream(), Stream.of(input)).toList();
    return new RunManifest(runId, status, more, steps, pendingMoves);
  }

  public RunManifest withSteps(List<Step> others) {
    return new RunManifest(runId, status, inputs, others, pendingMoves);
  }

  /** The manifest with a new state of one of its steps. */
  public RunManifest withStep(Step step) {
    return withSteps(steps.stream().map(old -> old.id.equals(step.id) ? step : old).toList());
  }

  RunManifest withPendingMoves(List<Move> moves) {
    return new RunManifest(runId, status, inputs, steps, moves);
  }
}
