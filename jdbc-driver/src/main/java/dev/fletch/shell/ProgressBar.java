package dev.fletch.shell;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Shows, on a terminal, that a long statement is still running and for how long. */
final class ProgressBar implements AutoCloseable {
  /** Java cannot ask whether standard error is a terminal, so the launcher says. */
  private static final boolean ON_TERMINAL = Boolean.getBoolean("fletch.shell.progress");

  private static final long QUIET_MILLIS = 1000;
  private static final long FRAME_MILLIS = 100;
  private static final int TRAVEL = 24;
  private static final String ARROW = ">>--->";
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final @Nullable Timer timer;
  private final long start = System.nanoTime();
  private int frames;
  private boolean closed;

  ProgressBar(PrintWriter err) {
    this.err = err;
    this.timer = ON_TERMINAL ? new Timer("fletch-progress", true) : null;
    if (timer != null) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          },
          QUIET_MILLIS,
          FRAME_MILLIS);
    }
  }

  private synchronized void draw() {
    if (!closed) {
      int position = frames++ % (TRAVEL + 1);
      String bar = " ".repeat(position) + ARROW + " ".repeat(TRAVEL - position);
      err.printf(Locale.ROOT, "%s[%s] %.1f s", ERASE_LINE, bar, (System.nanoTime() - start) / 1e9);
    }
  }

  /** Erases the bar for good. */
  @Override
  public synchronized void close() {
    if (timer != null && !closed) {
      timer.cancel();
      err.append(frames > 0 ? ERASE_LINE : "").flush();
    }
    closed = true;
  }
}
