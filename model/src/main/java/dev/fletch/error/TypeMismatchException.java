package dev.fletch.error;

/** Values whose types do not go together, such as text compared with a number. */
public final class TypeMismatchException extends FletchException {
  private static final long serialVersionUID = 1L;

  public TypeMismatchException(String message) {
    super(ErrorCode.TYPE_MISMATCH, message);
  }
}
