package dev.fletch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.fletch.memory.MemoryBudget;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs briefly in the build. {@code -Dfletch.soakSeconds=600} runs it longer, and prints what it
 * holds.
 */
class SoakTest {
  private static final int CONNECTIONS = 16;
  private static final int QUERIES_EACH = 8;
  private static final long SECONDS = Long.getLong("fletch.soakSeconds", 0);

  private final Map<String, LongAdder> outcomes = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
  private final ExecutorService clients = Executors.newFixedThreadPool(CONNECTIONS);

  @TempDir Path folder;

  @Test
  void everyAnswerIsRightForOneVersionOrIsAClearError()
      throws IOException, InterruptedException, ExecutionException {
    ChangingFiles files = new ChangingFiles(folder);
    long heldBefore = MemoryBudget.process().used();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    Random random = new Random(0);
    try {
      List<Future<?>> running = new ArrayList<>();
      IntStream.range(0, CONNECTIONS)
          .forEach(seed -> running.add(clients.submit(() -> serve(seed, deadline))));
      for (int round = 1; !running.stream().allMatch(Future::isDone); round++) {
        files.replaceOne(random);
        Thread.sleep(random.nextInt(400));
        if (SECONDS > 0 && round % 250 == 0) {
          printUsage();
        }
      }
      for (Future<?> client : running) {
        client.get();
      }
    } finally {
      timer.shutdownNow();
      clients.shutdownNow();
    }

    assertThat(outcomes).containsKey("right");
    assertThat(MemoryBudget.process().used()).isEqualTo(heldBefore);
  }

  private int serve(int seed, long deadline) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:fletch:" + folder)) {
      Client client = new Client(connection, new Random(seed), timer, outcomes);
      int done = 0;
      for (; done < QUERIES_EACH || System.nanoTime() - deadline < 0; done++) {
        client.runOne();
      }
      return done;
    }
  }

  private void printUsage() {
    System.gc();
    long handles =
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
            ? system.getOpenFileDescriptorCount()
            : -1;
    System.out.printf(
        "heap %d MiB, native %d MiB, %d threads, %d handles, %s%n",
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
        MemoryBudget.process().used() >> 20,
        Thread.activeCount(),
        handles,
        new TreeMap<>(outcomes));
  }
}
