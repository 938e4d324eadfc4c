package dev.fletch.jdbc.run;

import dev.fletch.error.ErrorCode;
import java.sql.SQLException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The query timeout of one run. It covers execution and the reading of rows, but not the time for
 * which a caller leaves the result lying, as a person paging through it does.
 */
final class TimeLimit {
  private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final int seconds;
  private long pausedAt = System.nanoTime();
  private long deadline;
  private @Nullable Future<?> alarm;

  TimeLimit(int seconds) {
    this.seconds = seconds;
    this.deadline = pausedAt + TimeUnit.SECONDS.toNanos(seconds);
  }

  void start(Run run) throws SQLException {
    if (seconds == 0) {
      return;
    }
    long now = System.nanoTime();
    if (now - pausedAt > IDLE_NANOS) {
      deadline += now - pausedAt;
    }
    Runnable expire =
        () ->
            run.cancel(
                ErrorCode.TIMEOUT, "The statement ran past its timeout of " + seconds + " s");
    if (deadline - now > 0) {
      alarm = SharedResources.schedule(expire, deadline - now);
    } else {
      expire.run();
      run.checkRunning();
    }
  }

  void pause() {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
      pausedAt = System.nanoTime();
    }
  }
}
