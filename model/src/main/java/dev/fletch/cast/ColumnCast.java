package dev.fletch.cast;

import dev.fletch.column.Column;
import dev.fletch.memory.Memory;

/** Converts whole columns of one type to another. */
interface ColumnCast {
  Column convert(Column column, Memory memory);
}
