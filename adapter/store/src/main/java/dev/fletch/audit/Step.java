package dev.fletch.audit;

import dev.fletch.store.run.RunManifest;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A declared step, with the ids of all steps that must complete before it. */
record Step(String id, String title, Action action, List<String> files, Set<String> needs) {
  static String idOf(String title) {
    return title.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "-");
  }

  RunManifest.Step pending() {
    return entry(RunManifest.PENDING, "", 0, "", List.of());
  }

  RunManifest.Step entry(
      String state, String started, long micros, String error, List<RunManifest.Outcome> outcomes) {
    return new RunManifest.Step(
        id, title, action.kind(), action.rule(), state, started, micros, error, outcomes);
  }
}
