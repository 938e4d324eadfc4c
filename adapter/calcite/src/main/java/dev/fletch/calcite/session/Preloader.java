package dev.fletch.calcite.session;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;

/**
 * Loads the slowest of Calcite's classes on a second core, while the first statement is parsed. It
 * touches only classes whose initialisers wait for none of the parser's, so the two cannot
 * deadlock.
 */
final class Preloader {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private Preloader() {}

  /** Starts a thread that soon ends by itself, the first time that this is called. */
  static void start() {
    if (STARTED.compareAndSet(false, true) && Runtime.getRuntime().availableProcessors() > 1) {
      Thread thread = new Thread(Preloader::load, "fletch-preloader");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Every cluster asks for this provider, which brings some 700 classes with it. */
  private static void load() {
    Objects.requireNonNull(DefaultRelMetadataProvider.INSTANCE);
  }
}
