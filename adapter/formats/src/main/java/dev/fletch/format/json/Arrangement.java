package dev.fletch.format.json;

/** How the rows of a JSON file follow one another. */
enum Arrangement {
  /** One on each line, so that the file can be read in ranges and past a bad row. */
  LINES,
  /** One after another, over any number of lines. */
  SEQUENCE,
  /** As the items of an array, which may lie within objects. */
  ARRAY
}
