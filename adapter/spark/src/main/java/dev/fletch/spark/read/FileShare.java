package dev.fletch.spark.read;

import dev.fletch.expression.Expression;
import dev.fletch.source.Pieces;
import dev.fletch.spark.file.PlannedFile;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * Some pieces of one file.
 *
 * @param outputs how each of the {@link Question#used} columns is made of the file's own
 */
public record FileShare(
    PlannedFile file, Map<String, String> options, List<Expression> outputs, Pieces pieces)
    implements Serializable {
  public FileShare {
    options = Map.copyOf(options);
    outputs = List.copyOf(outputs);
  }

  /** A run of the pieces, by their places among them. */
  public FileShare slice(int from, int to) {
    return new FileShare(file, options, outputs, pieces.slice(from, to));
  }

  /** About how much of the file one piece takes. */
  public long bytesPerPiece() {
    return Math.max(1, file.size() / Math.max(1, pieces.count()));
  }

  public long bytes() {
    return bytesPerPiece() * pieces.numbers().size();
  }
}
