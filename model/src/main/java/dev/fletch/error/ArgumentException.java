package dev.fletch.error;

import org.jspecify.annotations.Nullable;

/** A name, option or value that the caller gave and Fletch cannot use. */
public final class ArgumentException extends IllegalArgumentException implements CodedError {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  public ArgumentException(String message) {
    this(ErrorCode.INVALID_ARGUMENT, message, null);
  }

  public ArgumentException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public ArgumentException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  @Override
  public ErrorCode code() {
    return code;
  }
}
