package dev.fletch.audit;

import dev.fletch.error.ArgumentException;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Resources;
import dev.fletch.source.Source;
import dev.fletch.store.run.AuditTrail;
import dev.fletch.store.run.RunFolder;
import dev.fletch.store.run.RunManifest;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Takes a run as far as it can go, with one commit for each input and each step. */
final class Runner implements AutoCloseable {
  private final Map<String, Source> inputs;
  private final List<Step> steps;
  private final long largeFileThresholdBytes;
  private final Resources resources;
  private final RunFolder run;
  private final Set<String> warnings = new LinkedHashSet<>();

  Runner(
      Path folder,
      String runId,
      Map<String, Source> inputs,
      List<Step> steps,
      long largeFileThresholdBytes,
      Resources resources) {
    this.inputs = inputs;
    this.steps = steps;
    this.largeFileThresholdBytes = largeFileThresholdBytes;
    this.resources = resources;
    this.run =
        RunFolder.open(
            folder, new RunManifest(runId, RunManifest.RUNNING, List.of(), List.of(), List.of()));
  }

  Run proceed() {
    requireSameInputs();
    run.commit(run.manifest().withStatus(RunManifest.RUNNING).withSteps(declaredSteps()));
    inputs.forEach(this::ingest);
    for (Step step : steps) {
      boolean ready = step.needs().stream().allMatch(id -> state(id).equals(RunManifest.COMPLETED));
      if (ready && state(step.id()).equals(RunManifest.PENDING)) {
        execute(step);
      }
    }
    boolean done = steps.stream().allMatch(step -> state(step.id()).equals(RunManifest.COMPLETED));
    run.commit(run.manifest().withStatus(done ? RunManifest.COMPLETED : RunManifest.HALTED));
    return new Run(run.path(), run.manifest(), List.copyOf(warnings));
  }

  void retry(Step step, Map<String, Source> corrected) {
    requireSameInputs();
    declaredSteps();
    if (!state(step.id()).equals(RunManifest.HALTED)
        || !step.files().containsAll(corrected.keySet())) {
      throw new ArgumentException(
          "A retry needs a halted step and some of its files, but '"
              + step.id()
              + "' is "
              + state(step.id())
              + " and works on "
              + step.files());
    }
    RunManifest.Step before = stored(step.id()).orElseThrow();
    for (String name : corrected.keySet()) {
      if (!held(before.files()).contains(name)) {
        throw new ArgumentException(
            "The step '"
                + step.id()
                + "' holds no rows of '"
                + name
                + "', so a retry would only add to it; it holds rows of "
                + held(before.files()));
      }
    }
    List<RunManifest.Outcome> outcomes = new ArrayList<>(before.files());
    Instant started = AuditTrail.now();
    work(
        files ->
            corrected.forEach(
                (name, source) -> {
                  long attempt =
                      before.files().stream().filter(file -> file.name().equals(name)).count();
                  outcomes.add(files.retry(step, name, attempt, source));
                }));
    long micros = before.durationMicros() + AuditTrail.microsSince(started);
    run.commit(
        run.manifest()
            .withStep(
                step.entry(stateAfter(step, outcomes), before.started(), micros, "", outcomes)));
  }

  @Override
  public void close() {
    run.close();
  }

  /** A run keeps the copies that it has made, so it would answer for other files than the job's. */
  private void requireSameInputs() {
    for (RunManifest.Input copied : run.manifest().inputs()) {
      Source declared = inputs.get(copied.name());
      if (declared != null && !fileName(declared.name()).equals(fileName(copied.source()))) {
        throw new ArgumentException(
            "The run in "
                + run.path()
                + " took '"
                + copied.name()
                + "' from "
                + copied.source()
                + ", but the job now names "
                + declared.name()
                + "; start a new run");
      }
    }
  }

  /** The end of a source's name, so that a run can go on after its folder was moved. */
  private static String fileName(String source) {
    return source.substring(Math.max(source.lastIndexOf('/'), source.lastIndexOf('\\')) + 1);
  }

  /** The manifest's steps for this job. Those that have run must still be declared as they ran. */
  private List<RunManifest.Step> declaredSteps() {
    Map<String, RunManifest.Step> entries = new LinkedHashMap<>();
    steps.forEach(step -> entries.put(step.id(), step.pending()));
    for (RunManifest.Step old : run.manifest().steps()) {
      if (old.state().equals(RunManifest.COMPLETED) || old.state().equals(RunManifest.HALTED)) {
        Step step =
            steps.stream().filter(each -> each.id().equals(old.id())).findFirst().orElse(null);
        if (step == null || !ranAsDeclared(old, step)) {
          throw new ArgumentException(
              "The step '"
                  + old.id()
                  + "' has already run in "
                  + run.path()
                  + ", but the job now declares it, or what comes before it, otherwise; start a new run");
        }
        entries.put(old.id(), old);
      }
    }
    return List.copyOf(entries.values());
  }

  private boolean ranAsDeclared(RunManifest.Step old, Step step) {
    Set<String> files =
        old.files().stream().map(RunManifest.Outcome::name).collect(Collectors.toSet());
    return old.kind().equals(step.action().kind())
        && old.predicate().equals(step.action().rule())
        && files.equals(Set.copyOf(step.files()))
        && step.needs().stream().allMatch(id -> state(id).equals(RunManifest.COMPLETED));
  }

  private void ingest(String name, Source source) {
    if (run.manifest().inputs().stream().anyMatch(input -> input.name().equals(name))) {
      return;
    }
    try {
      work(files -> run.commit(run.manifest().withInput(files.ingest(name, source))));
    } catch (RuntimeException e) {
      recordFailure(e, manifest -> manifest);
      throw e;
    }
  }

  private void execute(Step step) {
    Instant started = AuditTrail.now();
    List<RunManifest.Outcome> outcomes = new ArrayList<>();
    try {
      work(files -> step.files().forEach(name -> outcomes.add(files.apply(step, name))));
    } catch (RuntimeException e) {
      RunManifest.Step failed =
          step.entry(
              RunManifest.FAILED,
              started.toString(),
              AuditTrail.microsSince(started),
              String.valueOf(e.getMessage()),
              List.of());
      recordFailure(e, manifest -> manifest.withStep(failed));
      throw new StepFailedException(run.manifest().runId(), step.id(), e);
    }
    run.commit(
        run.manifest()
            .withStep(
                step.entry(
                    stateAfter(step, outcomes),
                    started.toString(),
                    AuditTrail.microsSince(started),
                    "",
                    outcomes)));
  }

  private void work(Consumer<FileWork> task) {
    QueryContext.run(
        resources,
        context -> {
          task.accept(new FileWork(run, largeFileThresholdBytes, context));
          return warnings.addAll(context.warnings());
        });
  }

  private void recordFailure(RuntimeException failure, UnaryOperator<RunManifest> change) {
    try {
      run.recover();
      run.commit(change.apply(run.manifest()).withStatus(RunManifest.FAILED));
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  /** A quarantine is halted while the latest attempt on any file has set rows aside. */
  private static String stateAfter(Step step, List<RunManifest.Outcome> outcomes) {
    boolean halted = step.action() instanceof Action.Quarantine && !held(outcomes).isEmpty();
    return halted ? RunManifest.HALTED : RunManifest.COMPLETED;
  }

  private static Set<String> held(List<RunManifest.Outcome> outcomes) {
    Map<String, Long> latest = new LinkedHashMap<>();
    outcomes.forEach(file -> latest.put(file.name(), file.rowsFiltered()));
    latest.values().removeIf(rows -> rows == 0);
    return latest.keySet();
  }

  private String state(String stepId) {
    return stored(stepId).map(RunManifest.Step::state).orElse(RunManifest.PENDING);
  }

  private Optional<RunManifest.Step> stored(String stepId) {
    return run.manifest().steps().stream().filter(step -> step.id().equals(stepId)).findFirst();
  }
}
