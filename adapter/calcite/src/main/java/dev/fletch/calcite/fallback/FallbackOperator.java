package dev.fletch.calcite.fallback;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.calcite.run.HeapRows;
import dev.fletch.calcite.translate.CalciteContext;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.SplitStream;
import dev.fletch.expression.Expression;
import dev.fletch.operator.Operator;
import dev.fletch.operator.simple.ValuesOperator;
import dev.fletch.type.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.Bindable;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Task} on one thread, over its inputs' rows held as Java objects. */
final class FallbackOperator implements Operator {
  private final Task task;
  private final List<Operator> inputs;
  private final Schema schema;
  private final ZoneId zone;
  private final Crossing crossing;

  FallbackOperator(Task task, List<Operator> inputs, Schema schema, ZoneId zone) {
    this.task = task;
    this.inputs = List.copyOf(inputs);
    this.schema = schema;
    this.zone = zone;
    this.crossing = new Crossing(task);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public SplitStream open(QueryContext context, List<Expression> hints) {
    Map<String, Object> variables = new HashMap<>();
    Bindable<?> code = compile(variables);
    int firstField = 0;
    for (int i = 0; i < inputs.size(); i++) {
      variables.put("input" + i, Linq4j.asEnumerable(rows(i, firstField, context)));
      firstField += inputs.get(i).schema().size();
    }
    List<List<@Nullable Object>> results = new ArrayList<>();
    DataContext data =
        new CalciteContext(task.logical().getCluster().getTypeFactory(), zone, variables);
    try {
      for (Object row : code.bind(data)) {
        context.checkCancelled();
        results.add(leave(row instanceof Object[] cells ? cells : new @Nullable Object[] {row}));
        HeapRows.require(results.size(), task.title());
      }
    } catch (FletchException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new FletchException(
          ErrorCode.INVALID_ARGUMENT, task.title() + " failed: " + e.getMessage(), e);
    }
    return new ValuesOperator(schema, results).open(context, hints);
  }

  @Override
  public String describe() {
    return "Fallback(" + task.title() + ")";
  }

  @Override
  public List<Operator> inputs() {
    return inputs;
  }

  private Bindable<?> compile(Map<String, Object> variables) {
    RelNode logical = task.logical();
    List<RelNode> leaves = new ArrayList<>();
    logical
        .getInputs()
        .forEach(input -> leaves.add(new FallbackInput(input, "input" + leaves.size())));
    try {
      RelNode plan = task.rule().convert(logical.copy(logical.getTraitSet(), leaves));
      return EnumerableInterpretable.toBindable(
          variables,
          null,
          (EnumerableRel) Objects.requireNonNull(plan),
          EnumerableRel.Prefer.ARRAY);
    } catch (RuntimeException e) {
      throw new FletchException(
          ErrorCode.NOT_SUPPORTED, task.title() + " is not supported in this form", e);
    }
  }

  private List<@Nullable Object[]> rows(int input, int firstField, QueryContext context) {
    List<Function<Object, @Nullable Object>> entrances = new ArrayList<>();
    for (RelDataTypeField field : task.logical().getInput(input).getRowType().getFieldList()) {
      entrances.add(crossing.entrance(firstField + field.getIndex(), field.getType()));
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    try (BatchReader reader = inputs.get(input).read(context)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        for (List<@Nullable Object> values : batch.toRows()) {
          @Nullable Object[] row = new Object[values.size()];
          for (int i = 0; i < row.length; i++) {
            Object value = values.get(i);
            row[i] = value == null ? null : entrances.get(i).apply(value);
          }
          rows.add(row);
        }
        batch.close();
        HeapRows.require(rows.size(), task.title());
      }
    }
    return rows;
  }

  private List<@Nullable Object> leave(@Nullable Object[] cells) {
    List<@Nullable Object> row = new ArrayList<>();
    for (int i = 0; i < schema.size(); i++) {
      row.add(crossing.leave(cells[i], i, schema.field(i).type()));
    }
    return row;
  }
}
