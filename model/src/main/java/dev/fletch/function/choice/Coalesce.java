package dev.fletch.function.choice;

import dev.fletch.batch.Batch;
import dev.fletch.column.Column;
import dev.fletch.column.Rows;
import dev.fletch.compute.Computation;
import dev.fletch.function.kernel.Mosaic;
import dev.fletch.type.DataType;
import java.util.List;

/** The first operand that is not null. Each is computed only for the rows that still lack one. */
record Coalesce(List<Computation> operands, DataType type) implements Computation {
  @Override
  public Column compute(Batch input, Rows rows) {
    try (Mosaic result = new Mosaic(type, input, rows)) {
      Rows open = Rows.all(rows.size());
      for (int i = 0; i < operands.size() && !open.isEmpty(); i++) {
        result.add(operands.get(i), open);
        open = result.lastNulls();
      }
      return result.build();
    }
  }
}
