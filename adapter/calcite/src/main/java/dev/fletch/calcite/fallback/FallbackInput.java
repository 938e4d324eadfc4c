package dev.fletch.calcite.fallback;

import dev.fletch.calcite.api.Result;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.Blocks;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.BuiltInMethod;

/** Rows that generated code finds under a name in its {@link DataContext}. */
final class FallbackInput extends AbstractRelNode implements EnumerableRel {
  private final String name;

  FallbackInput(RelNode replaced, String name) {
    super(replaced.getCluster(), replaced.getCluster().traitSetOf(EnumerableConvention.INSTANCE));
    this.name = name;
    this.rowType = replaced.getRowType();
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer preference) {
    var rows =
        Expressions.call(
            DataContext.ROOT, BuiltInMethod.DATA_CONTEXT_GET.method, Expressions.constant(name));
    return implementor.result(
        PhysTypeImpl.of(implementor.getTypeFactory(), getRowType(), JavaRowFormat.ARRAY, false),
        Blocks.toBlock(Expressions.convert_(rows, Enumerable.class)));
  }
}
