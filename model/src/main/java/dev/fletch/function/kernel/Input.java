package dev.fletch.function.kernel;

import dev.fletch.batch.Batch;
import dev.fletch.column.Column;
import dev.fletch.column.Rows;
import dev.fletch.compute.Computation;
import dev.fletch.type.DataType;

/** A column of the batch. */
public record Input(int index, String name, DataType type) implements Computation {
  @Override
  public Column compute(Batch input, Rows rows) {
    return input.column(index).select(rows, input.memory());
  }
}
