package dev.fletch.format.parquet.schema;

import dev.fletch.type.DataType;

/** What the stored values of a leaf column stand for. */
public record Meaning(DataType type, Conversion conversion, SortOrder order) {
  /** The order that the format gives the statistics of a type. */
  public enum SortOrder {
    /** That of signed numbers, which every writer has always used. */
    SIGNED,
    /** Another order, which old writers got wrong. */
    BY_TYPE,
    UNDEFINED
  }
}
