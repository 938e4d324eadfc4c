package dev.fletch.format.text;

import dev.fletch.error.ErrorCode;
import dev.fletch.format.text.input.Faults;
import org.jspecify.annotations.Nullable;

/** The faults of a pass that only looks at a file. A scan will report its bad rows. */
final class QuietFaults implements Faults {
  /** Ends a sample, which may have started inside a row and so proves no fault. */
  static final class SampleLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SampleLost() {
      super(null, null, false, false);
    }
  }

  private final Faults loud;
  private final boolean sample;
  private @Nullable Runnable firstRejection;

  QuietFaults(Faults loud, boolean sample) {
    this.loud = loud;
    this.sample = sample;
  }

  /** Reports the first bad row after all, for a file in which no row was good. */
  void reportFirst() {
    if (firstRejection != null) {
      firstRejection.run();
    }
  }

  @Override
  public void reject(long offset, String problem, String remedy) {
    if (firstRejection == null) {
      firstRejection = () -> loud.reject(offset, problem, remedy);
    }
  }

  @Override
  public boolean admitShortRow(long offset) {
    return !sample;
  }

  @Override
  public RuntimeException fatal(long offset, ErrorCode code, String problem) {
    return sample ? new SampleLost() : loud.fatal(offset, code, problem);
  }

  @Override
  public void warn(String message) {
    // The scan meets the same cause, and warns then.
  }
}
