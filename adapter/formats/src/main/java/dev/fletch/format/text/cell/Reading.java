package dev.fletch.format.text.cell;

import dev.fletch.type.DataType;
import java.io.Serializable;
import java.util.List;

/**
 * How the cells of one column, or of one part of a nested column, become values.
 *
 * @param declared whether the user chose the type, and so lets a value be rounded to it
 * @param keys what the file calls each field of a struct
 * @param parts the readings of a struct's fields, or of a list's element
 */
public record Reading(
    DataType type,
    boolean declared,
    DecimalMark decimalMark,
    DayOrder dayOrder,
    List<String> keys,
    List<Reading> parts)
    implements Serializable {}
