package dev.fletch.operator.join;

import dev.fletch.batch.Batch;
import dev.fletch.column.Column;
import dev.fletch.column.Rows;
import dev.fletch.memory.Memory;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.List;

/** Lists probe rows beside the build rows that share their key, a bounded number at a time. */
final class Pairs {
  int[] probeRows = new int[0];
  int[] buildRows = new int[0];
  int count;

  /** Whether the pairs are the probe batch's rows, each once and in order. */
  boolean whole;

  private final int most;
  private int[] ids = new int[0];
  private int rowCount;
  private int skip;
  private int take;
  private int row;
  private int done;

  Pairs(int most) {
    this.most = most;
  }

  /** Starts on a batch: of each row's candidates, it skips some and then takes at most so many. */
  void start(int[] keyIds, int rows, int skipped, int taken) {
    ids = keyIds;
    rowCount = rows;
    skip = skipped;
    take = taken;
    row = 0;
    done = 0;
  }

  /** Moves to the next pairs; false at the end. */
  boolean advance(JoinIndex index) {
    int room = index.isUnique() ? Math.min(most, rowCount) : most;
    if (probeRows.length < room) {
      probeRows = new int[room];
      buildRows = new int[room];
    }
    count = 0;
    whole = false;
    while (count == 0 && row < rowCount) {
      if (index.isUnique() && skip == 0) {
        listUnique();
      } else {
        listRepeated(index);
      }
    }
    return count > 0;
  }

  /** Keeps only some of the current pairs. */
  void keep(Rows kept) {
    if (kept.size() < count) {
      whole = false;
      count = kept.size();
      for (int i = 0; i < count; i++) {
        probeRows[i] = probeRows[kept.get(i)];
        buildRows[i] = buildRows[kept.get(i)];
      }
    }
  }

  /** A batch with a row for each pair. */
  Batch gather(Schema schema, List<JoinPlan.Origin> origins, Batch probe, Batch build) {
    Memory memory = build.memory();
    List<Column> columns = new ArrayList<>(origins.size());
    for (JoinPlan.Origin origin : origins) {
      if (origin.build()) {
        columns.add(build.column(origin.column()).take(buildRows, count, memory));
      } else {
        Column column = probe.column(origin.column());
        columns.add(whole ? column.retain() : column.take(probeRows, count, memory));
      }
    }
    return new Batch(schema, count, columns, memory);
  }

  private void listUnique() {
    int[] found = ids;
    int[] probe = probeRows;
    int[] build = buildRows;
    int end = row + Math.min(most, rowCount - row);
    int size = 0;
    for (int next = row; next < end; next++) {
      int id = found[next];
      probe[size] = next;
      build[size] = id;
      size += ~id >>> (Integer.SIZE - 1);
    }
    row = end;
    count = size;
    whole = size == rowCount;
  }

  private void listRepeated(JoinIndex index) {
    int size = 0;
    for (; row < rowCount; row++, done = 0) {
      int id = ids[row];
      if (id < 0) {
        continue;
      }
      int first = index.start(id) + skip;
      int wanted = Math.min(index.start(id + 1) - first, take);
      int end = Math.min(wanted, done + probeRows.length - size);
      for (int i = done; i < end; i++, size++) {
        probeRows[size] = row;
        buildRows[size] = index.row(first + i);
      }
      if (end < wanted) {
        done = end;
        break;
      }
    }
    count = size;
  }
}
