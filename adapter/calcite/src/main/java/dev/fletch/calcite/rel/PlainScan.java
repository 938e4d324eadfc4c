package dev.fletch.calcite.rel;

import dev.fletch.operator.Fusion;
import dev.fletch.operator.Operator;
import dev.fletch.source.Source;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A query that only picks columns and rows of one source. It leaves a planner nothing to choose, so
 * it is built without nodes, whose cluster makes a new JVM load hundreds of classes.
 *
 * @param rowType the source's columns, to which the condition and the fields refer
 * @param fields the column of each label
 */
public record PlainScan(
    Source source,
    RelDataType rowType,
    @Nullable RexNode condition,
    @Nullable RexNode offset,
    @Nullable RexNode fetch,
    List<Integer> fields,
    List<String> labels) {

  /** The operators that the query's nodes would give with fusion on. */
  public Operator build(OperatorBuilder builder) {
    Demand demand = new Demand().addFields(fields);
    Stage stage =
        offset == null && fetch == null
            ? filtered(builder, demand)
            : FletchSort.sort(
                builder,
                below -> filtered(builder, below),
                rowType,
                RelCollations.EMPTY,
                offset,
                fetch,
                demand);
    return builder.result(stage, fields, labels);
  }

  private Stage filtered(OperatorBuilder builder, Demand demand) {
    Stage scan = Stage.of(Fusion.scan(source), Util.range(rowType.getFieldCount()));
    return condition == null
        ? scan
        : FletchFilter.filter(builder, below -> scan, rowType, condition, demand);
  }
}
