package dev.fletch.benchmark;

import java.util.ArrayList;
import java.util.List;

/** The times of one engine on one query, in milliseconds. The first runs warm it up. */
final class Timings {
  static final int WARM_UP_RUNS = 2;
  static final int MEASURED_RUNS = 5;

  private final List<Double> runs = new ArrayList<>();

  void add(double millis) {
    runs.add(millis);
  }

  double first() {
    return runs.get(0);
  }

  double median() {
    List<Double> measured = runs.stream().skip(WARM_UP_RUNS).sorted().toList();
    return measured.get(measured.size() / 2);
  }
}
