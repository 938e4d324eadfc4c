package dev.fletch.operator.join;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.column.Bits;
import dev.fletch.column.Column;
import dev.fletch.column.Rows;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.operator.key.Cells;
import java.util.ArrayList;
import java.util.List;

/** Finds the matches of probe rows in a table, on one thread. */
final class Matcher {
  private final JoinPlan plan;
  private final BuildTable table;
  private final QueryContext context;
  private final JoinIndex.Finder exact;
  private final List<JoinIndex.Finder> loose = new ArrayList<>();
  private final Pairs pairs;

  Matcher(JoinPlan plan, BuildTable table, QueryContext context) {
    this.plan = plan;
    this.table = table;
    this.context = context;
    this.exact = table.index.new Finder();
    this.pairs = new Pairs(context.tuning().batchRows());
    if (table.loose != null) {
      loose.add(table.loose.all().new Finder());
      loose.add(table.loose.unknown().new Finder());
    }
  }

  /** The matching pairs. It notes them in the outcome and the table as it is read. */
  BatchReader pairs(Batch probe, Outcome outcome) {
    pairs.start(exact.ids(probe), probe.rowCount(), 0, Integer.MAX_VALUE);
    return () -> {
      if (!pairs.advance(table.index)) {
        return null;
      }
      applyResidual(probe);
      if (plan.keepsProbe) {
        noteProbeRows(outcome.matched());
      }
      flagBuildRows();
      return pairs.gather(plan.output, plan.outputs, probe, table.rows);
    };
  }

  /** Flags the build rows that have a match. */
  void flag(Batch probe) {
    int[] ids = exact.ids(probe);
    JoinIndex index = table.index;
    if (plan.residual != null) {
      pairs.start(ids, probe.rowCount(), 0, Integer.MAX_VALUE);
      while (pairs.advance(index)) {
        applyResidual(probe);
        flagBuildRows();
      }
      return;
    }
    for (int row = 0; row < probe.rowCount(); row++) {
      int id = ids[row];
      if (id >= 0 && !table.isFlagged(index.row(index.start(id)))) {
        for (int place = index.start(id); place < index.start(id + 1); place++) {
          table.flag(index.row(place));
        }
      }
    }
  }

  /** Notes which probe rows have a match, and which of the others have an unknown one. */
  void decide(Batch probe, Outcome outcome) {
    int count = probe.rowCount();
    int[] ids = exact.ids(probe);
    long[] matched = outcome.matched();
    if (plan.residual == null) {
      for (int row = 0; row < count; row++) {
        matched[row >>> 6] |= (long) (~ids[row] >>> (Integer.SIZE - 1)) << row;
      }
    } else {
      search(table.index, ids, probe, matched, false);
    }
    if (!loose.isEmpty()) {
      // A row with an unknown key may pair with any row, and another only with such rows.
      long[] withNull = BuildTable.unknownRows(plan, probe, false);
      searchUnknown(loose.get(0), withNull, probe, outcome);
      searchUnknown(loose.get(1), Bits.not(withNull, count), probe, outcome);
    }
  }

  private void searchUnknown(JoinIndex.Finder finder, long[] rows, Batch probe, Outcome outcome) {
    int[] ids = finder.ids(probe);
    for (int row = 0; row < probe.rowCount(); row++) {
      if (!Outcome.isSet(rows, row) || Outcome.isSet(outcome.matched(), row)) {
        ids[row] = -1;
      }
    }
    search(finder.index(), ids, probe, outcome.unknown(), true);
  }

  /** Tries each row's candidates in rounds that double, and stops for a row at its first match. */
  private void search(JoinIndex index, int[] ids, Batch probe, long[] found, boolean unknown) {
    boolean more = true;
    for (int tried = 0; more; tried = 2 * tried + 1) {
      pairs.start(ids, probe.rowCount(), tried, tried + 1);
      more = false;
      while (pairs.advance(index)) {
        more = !index.isUnique();
        if (unknown) {
          dropMismatches(probe);
        }
        applyResidual(probe);
        for (int i = 0; i < pairs.count; i++) {
          Outcome.set(found, pairs.probeRows[i]);
          ids[pairs.probeRows[i]] = -1;
        }
      }
    }
  }

  private void dropMismatches(Batch probe) {
    for (JoinPlan.Key key : plan.keys) {
      if (key.nulls() == JoinKey.Nulls.UNKNOWN) {
        Column left = probe.column(key.probe());
        Column right = table.rows.column(key.build());
        int[] kept = new int[pairs.count];
        int count = 0;
        for (int i = 0; i < pairs.count; i++) {
          int a = pairs.probeRows[i];
          int b = pairs.buildRows[i];
          if (left.isNull(a) || right.isNull(b) || Cells.compare(left, a, right, b) == 0) {
            kept[count++] = i;
          }
        }
        pairs.keep(Rows.of(kept, count));
      }
    }
  }

  private void applyResidual(Batch probe) {
    context.checkCancelled();
    if (plan.residual != null) {
      try (Batch both = pairs.gather(plan.residualSchema, plan.residualInputs, probe, table.rows)) {
        pairs.keep(plan.residual.select(both));
      }
    }
  }

  private void noteProbeRows(long[] matched) {
    for (int i = 0; i < pairs.count; i++) {
      if (plan.kind == JoinKind.SINGLE && Outcome.isSet(matched, pairs.probeRows[i])) {
        throw new FletchException(
            ErrorCode.TOO_MANY_ROWS, "A subquery that stands for one value gave more than one row");
      }
      Outcome.set(matched, pairs.probeRows[i]);
    }
  }

  private void flagBuildRows() {
    for (int i = 0; plan.flagsBuild && i < pairs.count; i++) {
      table.flag(pairs.buildRows[i]);
    }
  }
}
