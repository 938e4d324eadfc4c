package dev.fletch.calcite.plan;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Has a fixed answer to the few questions that Calcite asks while it converts SQL. It wants a new
 * query object for every statement, whose real handlers are slow to set up; Fletch has its own
 * estimates.
 */
final class NoMetadata extends RelMetadataQuery {
  NoMetadata() {
    super(new NoHandlers());
  }

  @Override
  public @Nullable Boolean areColumnsUnique(
      RelNode rel, ImmutableBitSet columns, boolean ignoreNulls) {
    return null;
  }

  @Override
  public @Nullable Double getMaxRowCount(RelNode rel) {
    return null;
  }

  @Override
  public @Nullable Double getMinRowCount(RelNode rel) {
    return null;
  }

  /** Calcite prints a subquery to tell it from others. */
  @Override
  public Boolean isVisibleInExplain(RelNode rel, SqlExplainLevel level) {
    return true;
  }

  private static final class NoHandlers implements MetadataHandlerProvider {
    @Override
    public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> handlerClass) {
      return null;
    }
  }
}
