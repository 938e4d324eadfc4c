package dev.fletch.jdbc.metadata;

/** The name and version of the driver, which is also the database. */
public final class Product {
  static final String NAME = "Fletch";
  public static final int MAJOR_VERSION = 0;
  public static final int MINOR_VERSION = 1;

  private Product() {}

  /** The whole version where the jar's manifest has it. */
  static String version() {
    String full = Product.class.getPackage().getImplementationVersion();
    String brief = MAJOR_VERSION + "." + MINOR_VERSION;
    return full != null && full.startsWith(brief) ? full : brief;
  }
}
