package dev.fletch.audit;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.Spelling;
import dev.fletch.store.disk.Disk;
import dev.fletch.store.run.RunFolder;
import dev.fletch.store.run.RunManifest;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A run as it stood at one moment. To query it with SQL, connect to its {@link #folder}. */
public final class Run {
  /** The state of a run, or of one step. */
  public enum State {
    /** A step that has not run. */
    PENDING,
    /** A run that is under way, or was killed. */
    RUNNING,
    COMPLETED,
    /** Rows are in quarantine; see {@link Job#retry}. */
    HALTED,
    FAILED
  }

  /**
   * What a step did to one file; after a retry, what the latest one did.
   *
   * @param rowsFiltered the rows that it removed or set aside
   * @param file where those rows are; empty for a transform
   */
  public record Counts(long rowsKept, long rowsFiltered, Optional<Path> file) {}

  private final Path folder;
  private final RunManifest manifest;
  private final List<String> warnings;

  Run(Path folder, RunManifest manifest, List<String> warnings) {
    this.folder = folder;
    this.manifest = manifest;
    this.warnings = warnings;
  }

  /** Reads the run in a folder. If a crash cut its last commit short, this finishes it. */
  public static Run open(Path folder) {
    RunManifest manifest =
        RunManifest.in(folder)
            .read()
            .orElseThrow(
                () ->
                    new ArgumentException(
                        ErrorCode.UNKNOWN_OBJECT, "There is no run in " + folder));
    if (manifest.pendingMoves().isEmpty()) {
      return new Run(folder, manifest, List.of());
    }
    try (RunFolder recovered = RunFolder.open(folder, manifest)) {
      return new Run(folder, recovered.manifest(), List.of());
    }
  }

  public String id() {
    return manifest.runId();
  }

  public Path folder() {
    return folder;
  }

  public State state() {
    return parse(manifest.status());
  }

  public State state(String stepId) {
    return parse(step(stepId).state());
  }

  /** The ids of the steps, in order. */
  public List<String> stepIds() {
    return manifest.steps().stream().map(RunManifest.Step::id).toList();
  }

  /** What a step did, by the name of each input; empty if it has not run. */
  public Map<String, Counts> counts(String stepId) {
    Map<String, Counts> counts = new LinkedHashMap<>();
    for (RunManifest.Outcome file : step(stepId).files()) {
      Optional<Path> path =
          Optional.of(file.path())
              .filter(each -> !each.isEmpty())
              .map(each -> Disk.below(folder, each));
      counts.put(file.name(), new Counts(file.rowsKept(), file.rowsFiltered(), path));
    }
    return counts;
  }

  /** The Parquet file of an input's current rows. */
  public Path current(String input) {
    List<String> names = manifest.inputs().stream().map(RunManifest.Input::name).toList();
    if (!names.contains(input)) {
      throw new ArgumentException("Unknown input '" + input + "'" + Spelling.hint(input, names));
    }
    return Disk.below(folder, manifest.inputs().get(names.indexOf(input)).path());
  }

  /** What the sources warned of during the call that returned this object. */
  public List<String> warnings() {
    return warnings;
  }

  private RunManifest.Step step(String stepId) {
    int index = stepIds().indexOf(stepId);
    if (index < 0) {
      throw new ArgumentException(
          "Unknown step '" + stepId + "'" + Spelling.hint(stepId, stepIds()));
    }
    return manifest.steps().get(index);
  }

  private static State parse(String state) {
    return State.valueOf(state.toUpperCase(Locale.ROOT));
  }
}
