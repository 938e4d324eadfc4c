package dev.fletch.audit;

import dev.fletch.processor.Processor;
import dev.fletch.store.run.RunManifest;

/** What a step does to each of its files. */
sealed interface Action {
  /** The kind, as the manifest names it. */
  String kind();

  /** The rule, as the manifest records it. */
  String rule();

  record Filter(Picker picker) implements Action {
    @Override
    public String kind() {
      return RunManifest.FILTER;
    }

    @Override
    public String rule() {
      return picker.rule();
    }
  }

  record Quarantine(Picker picker, String reason) implements Action {
    @Override
    public String kind() {
      return RunManifest.QUARANTINE;
    }

    @Override
    public String rule() {
      return picker.rule();
    }
  }

  record Transform(Processor processor) implements Action {
    @Override
    public String kind() {
      return RunManifest.TRANSFORM;
    }

    @Override
    public String rule() {
      return Picker.describe(processor);
    }
  }
}
