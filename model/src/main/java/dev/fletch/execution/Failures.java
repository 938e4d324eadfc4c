package dev.fletch.execution;

import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;

/** Carries a worker's failure to the query's own thread. */
final class Failures {
  private Failures() {}

  /** The exception to throw for a failure; an error that is not the query's own is thrown here. */
  static RuntimeException rethrown(Throwable failure) {
    if (failure instanceof RuntimeException unchecked) {
      return unchecked;
    }
    // This is how the JVM reports a read of a mapped page that its file no longer has.
    if (failure instanceof InternalError
        && String.valueOf(failure.getMessage()).contains("unsafe memory access")) {
      return new FletchException(
          ErrorCode.FILE_CHANGED,
          "A file was cut short while it was being read; run the query again",
          failure);
    }
    if (failure instanceof OutOfMemoryError) {
      return new FletchException(
          ErrorCode.OUT_OF_MEMORY,
          "The Java heap is full; raise -Xmx, or lower memoryLimit so that the query spills",
          failure);
    }
    if (failure instanceof Error error) {
      throw error;
    }
    return new FletchException(ErrorCode.INTERNAL, failure.toString(), failure);
  }

  static FletchException interrupted() {
    return new FletchException(ErrorCode.CANCELLED, "The query's thread was interrupted");
  }
}
