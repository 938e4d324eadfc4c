package dev.fletch.function.choice;

import dev.fletch.batch.Batch;
import dev.fletch.column.Column;
import dev.fletch.column.Rows;
import dev.fletch.compute.Computation;
import dev.fletch.function.kernel.Constant;
import dev.fletch.function.kernel.Mosaic;
import dev.fletch.type.DataType;
import java.util.List;

/** The first operand that is not null. Each is computed only for the rows that still lack one. */
record Coalesce(List<Computation> operands, DataType type) implements Computation {
  @Override
  public Column compute(Batch input, Rows rows) {
    try (Mosaic result = new Mosaic(type, rows.size(), input.memory())) {
      Rows open = Rows.all(rows.size());
      for (int i = 0; i < operands.size() && !open.isEmpty(); i++) {
        Column part = result.compute(operands.get(i), input, rows, open);
        if (!(operands.get(i) instanceof Constant constant)) {
          open = open.pick(Mosaic.nullRows(part));
        } else if (constant.value() != null) {
          break;
        }
      }
      return result.build();
    }
  }
}
