package dev.fletch.audit;

import dev.fletch.error.CodedError;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;

/**
 * A step failed and changed nothing. {@link Job#run(String)} with this run's id goes on from it.
 */
public final class StepFailedException extends FletchException {
  private static final long serialVersionUID = 1L;

  private final String runId;
  private final String stepId;

  StepFailedException(String runId, String stepId, RuntimeException cause) {
    super(
        cause instanceof CodedError coded ? coded.code() : ErrorCode.INVALID_ARGUMENT,
        "Step '"
            + stepId
            + "' of run "
            + runId
            + " failed: "
            + (cause instanceof CodedError ? cause.getMessage() : cause),
        cause);
    this.runId = runId;
    this.stepId = stepId;
  }

  public String runId() {
    return runId;
  }

  public String stepId() {
    return stepId;
  }
}
