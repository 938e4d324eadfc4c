package dev.fletch.processor;

import dev.fletch.batch.Batch;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.List;

/** A processor that only keeps, orders and names columns, and so copies no data. */
public sealed interface ColumnMapping extends Processor
    permits SelectColumns, DropFields, RenameColumns, RenameFields {
  /** The column at {@code position} of the input comes out under {@code name}. */
  record Output(int position, String name) {}

  /** The columns that come out, given those that go in. */
  List<Output> outputs(Schema input);

  @Override
  default Batch process(Batch batch) {
    List<Output> outputs = outputs(batch.schema());
    List<Field> fields = new ArrayList<>();
    int[] positions = new int[outputs.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = outputs.get(i).position();
      fields.add(batch.schema().field(positions[i]).withName(outputs.get(i).name()));
    }
    return batch.project(new Schema(fields), positions);
  }
}
