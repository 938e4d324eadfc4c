package dev.fletch.interop;

/** Arrow data that breaks the format's rules. A source adds the name of its file. */
public final class MalformedArrayException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public MalformedArrayException(String cause) {
    super(cause);
  }
}
