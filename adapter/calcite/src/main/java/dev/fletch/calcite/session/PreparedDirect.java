package dev.fletch.calcite.session;

import dev.fletch.calcite.api.Prepared;
import dev.fletch.calcite.api.Result;
import dev.fletch.calcite.direct.DirectSelect;
import dev.fletch.execution.QueryContext;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link DirectSelect}, which is parsed like any statement only if it declines its table. */
record PreparedDirect(CatalogSession session, String sql, DirectSelect select) implements Prepared {
  @Override
  public boolean isQuery() {
    return true;
  }

  @Override
  public Schema schema() {
    try (QueryContext context = new QueryContext(session.settings().resources())) {
      return session.prepare(sql, context).schema();
    }
  }

  @Override
  public List<DataType> parameterTypes() {
    return List.of();
  }

  @Override
  public Result execute(List<? extends @Nullable Object> values, QueryContext context) {
    Result direct = values.isEmpty() ? session.run(select, context) : null;
    return direct != null ? direct : session.parseFully(sql, context).plan(values, context);
  }

  @Override
  public boolean batchesAtomically() {
    return false;
  }

  @Override
  public long[] executeBatch(
      List<? extends List<? extends @Nullable Object>> valueLists, QueryContext context) {
    return session.parseFully(sql, context).executeBatch(valueLists, context);
  }
}
