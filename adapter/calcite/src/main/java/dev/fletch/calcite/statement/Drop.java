package dev.fletch.calcite.statement;

import dev.fletch.calcite.api.Result;
import dev.fletch.calcite.compile.Parameters;
import dev.fletch.calcite.parser.Syntax;

/** {@code DROP TABLE} and {@code DROP VIEW}. */
record Drop(Syntax.Drop syntax) implements Command {
  @Override
  public Result run(Execution execution, Parameters parameters) {
    String name = execution.workspaceName(syntax.name());
    if (syntax.target() == Syntax.Target.VIEW) {
      execution.workspace().dropView(name, syntax.ifExists(), execution.context());
    } else {
      execution.workspace().dropTable(name, syntax.ifExists(), execution.context());
    }
    return new Result.Count(0);
  }
}
