package dev.fletch.format.parquet.metadata;

/** A valid file that needs something Fletch lacks. The scan adds the file's name. */
public final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Unreadable(String cause) {
    super(cause);
  }

  static Unreadable encrypted() {
    return new Unreadable("it is encrypted; decrypt it with the program that wrote it");
  }
}
