package dev.fletch.spark.plan;

import dev.fletch.spark.read.FileShare;
import dev.fletch.spark.read.FletchPartition;
import java.util.ArrayList;
import java.util.List;

/**
 * Packs pieces into partitions of about equal size, in the order of their rows.
 *
 * @param mostBytes the size that only a single piece may exceed
 * @param openCost what opening a file counts as, in bytes
 * @param tasks how many partitions keep the cluster busy
 */
record Partitioner(long mostBytes, long openCost, int tasks) {
  List<FletchPartition> divide(List<FileShare> shares) {
    long total = shares.stream().mapToLong(share -> share.bytes() + openCost).sum();
    // A whole number of rounds leaves no core to finish alone.
    long rounds = total / tasks / Math.max(1, mostBytes) + 1;
    long target = Math.min(mostBytes, Math.max(openCost, total / (rounds * tasks) + 1));
    List<FletchPartition> partitions = new ArrayList<>();
    List<FileShare> filling = new ArrayList<>();
    long filled = 0;
    for (FileShare share : shares) {
      int count = share.pieces().numbers().size();
      long each = share.bytesPerPiece();
      for (int from = 0; from < count; ) {
        if (!filling.isEmpty() && (filled + each / 2 > target || filled + each > mostBytes)) {
          partitions.add(new FletchPartition(filling));
          filling.clear();
          filled = 0;
        }
        long room = Math.min((target - filled + each / 2) / each, (mostBytes - filled) / each);
        int taken = (int) Math.min(count - from, Math.max(1, room));
        filling.add(share.slice(from, from + taken));
        from += taken;
        filled += taken * each + openCost;
      }
    }
    if (!filling.isEmpty()) {
      partitions.add(new FletchPartition(filling));
    }
    return partitions;
  }
}
