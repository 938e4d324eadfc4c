package dev.fletch.operator.join;

import dev.fletch.compute.Condition;
import dev.fletch.evaluate.Evaluator;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Expressions;
import dev.fletch.operator.stream.Hints;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A join in terms of the side that is held in memory (build) and the one that streams (probe). */
final class JoinPlan {
  /** Where a column of the pair comes from. */
  record Origin(boolean build, int column) {}

  /** A key, by its column on each side. */
  record Key(int probe, int build, JoinKey.Nulls nulls) {}

  /** The origin of a mark. */
  static final Origin MARK = new Origin(false, -1);

  final JoinKind kind;
  final Schema probeSchema;
  final Schema buildSchema;
  final Schema output;
  final List<Origin> outputs = new ArrayList<>();
  final List<Key> keys = new ArrayList<>();

  /** The keys that a pair must have equal to be even an unknown match. */
  final List<Key> certainKeys = new ArrayList<>();

  final @Nullable Condition residual;
  final Schema residualSchema;
  final List<Origin> residualInputs = new ArrayList<>();

  /** Whether probe rows without a match can come out. */
  final boolean keepsProbe;

  /** Whether build rows come out at the end, by whether they found a match. */
  final boolean flagsBuild;

  private final boolean buildLeft;
  private final int leftSize;

  JoinPlan(Schema left, Schema right, JoinSpec spec, Schema pair, List<Integer> output) {
    this.kind = spec.kind();
    this.buildLeft = spec.buildLeft();
    this.leftSize = left.size();
    this.probeSchema = buildLeft ? right : left;
    this.buildSchema = buildLeft ? left : right;
    this.keepsProbe = buildLeft ? kind.keepsRight() : kind.keepsLeft();
    this.flagsBuild = buildLeft ? kind.keepsLeft() || kind == JoinKind.SEMI : kind.keepsRight();
    this.output = new Schema(output.stream().map(pair::field).toList());
    output.forEach(
        column -> outputs.add(column == leftSize + right.size() ? MARK : origin(column)));
    for (JoinKey key : spec.keys()) {
      keys.add(
          buildLeft
              ? new Key(key.right(), key.left(), key.nulls())
              : new Key(key.left(), key.right(), key.nulls()));
    }
    certainKeys.addAll(keys);
    if (kind == JoinKind.MARK || kind == JoinKind.NULL_AWARE_ANTI) {
      certainKeys.removeIf(key -> key.nulls == JoinKey.Nulls.UNKNOWN);
    }
    Expression condition = spec.residual();
    List<String> read = condition == null ? List.of() : Expressions.columns(condition);
    read.forEach(name -> residualInputs.add(origin(pair.indexOf(name))));
    this.residualSchema = pair.select(read);
    this.residual = condition == null ? null : Evaluator.condition(condition, residualSchema);
  }

  boolean isNullAware() {
    return certainKeys.size() < keys.size();
  }

  static List<Integer> probeColumns(List<Key> keys) {
    return keys.stream().map(Key::probe).toList();
  }

  static List<Integer> buildColumns(List<Key> keys) {
    return keys.stream().map(Key::build).toList();
  }

  /**
   * The hints from above that one side can take. It must be a side that nulls never stand in for;
   * and where rows only ever vanish, a hint on a key holds for the other side's key too.
   */
  List<Expression> hintsFor(boolean build, List<Expression> hints) {
    boolean left = build == buildLeft;
    if (left ? kind.keepsRight() : kind.keepsLeft()) {
      return List.of();
    }
    Schema side = build ? buildSchema : probeSchema;
    Map<Integer, Integer> origins = new HashMap<>();
    for (int i = 0; i < outputs.size(); i++) {
      Origin origin = outputs.get(i);
      if (origin.build == build && origin.column >= 0) {
        origins.put(i, origin.column);
      } else if (kind == JoinKind.INNER || kind == JoinKind.SEMI) {
        for (Key key : keys) {
          int own = build ? key.build : key.probe;
          if (origin.column == (build ? key.probe : key.build)
              && side.field(own).type().equals(output.field(i).type())) {
            origins.put(i, own);
          }
        }
      }
    }
    return Hints.translate(hints, output, origins, side);
  }

  private Origin origin(int column) {
    boolean left = column < leftSize;
    return new Origin(left == buildLeft, left ? column : column - leftSize);
  }
}
