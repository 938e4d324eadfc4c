package dev.fletch.calcite.session;

import dev.fletch.calcite.api.Prepared;
import dev.fletch.calcite.api.Result;
import dev.fletch.execution.QueryContext;
import dev.fletch.operator.Operator;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Preview}, which is parsed like any statement only where it cannot answer by itself. */
record PreparedPreview(CatalogSession session, String sql, Preview preview) implements Prepared {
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
    Result direct =
        values.isEmpty()
            ? PreparedCommand.<@Nullable Result>markingFailure(context, () -> read(context))
            : null;
    return direct != null ? direct : session.parseFully(sql, context).execute(values, context);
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

  private @Nullable Result read(QueryContext context) {
    Operator rows = session.build(preview, context);
    return rows == null ? null : new Result.Rows(rows.schema(), rows.read(context));
  }
}
