package dev.fletch.calcite.statement;

import dev.fletch.calcite.api.Result;
import dev.fletch.calcite.catalog.Tables;
import dev.fletch.calcite.compile.Parameters;
import org.apache.calcite.sql.SqlIdentifier;

/** {@code REINDEX}, whose count is the number of parts that had to be built. */
record Reindex(SqlIdentifier table) implements Command {
  @Override
  public Result run(Execution execution, Parameters parameters) {
    Tables.Found found = execution.find(table);
    return new Result.Count(
        execution
            .catalog()
            .indexes()
            .reindex(found.schema(), CreateIndex.indexable(found), execution.context()));
  }
}
