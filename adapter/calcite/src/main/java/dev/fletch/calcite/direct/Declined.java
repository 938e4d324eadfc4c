package dev.fletch.calcite.direct;

/** Says that a statement is left to the planner. Most are, so this has no stack trace. */
final class Declined extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Declined() {
    super(null, null, false, false);
  }

  static void unless(boolean certain) {
    if (!certain) {
      throw new Declined();
    }
  }
}
