package dev.fletch.error;

/** An exception whose message is written for the user: what is wrong, where, and what to do. */
public interface CodedError {
  /** The kind of failure. */
  ErrorCode code();
}
