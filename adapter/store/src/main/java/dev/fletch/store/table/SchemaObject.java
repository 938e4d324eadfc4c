package dev.fletch.store.table;

import dev.fletch.source.Source;
import org.jspecify.annotations.Nullable;

/** Something that a query can name. */
public sealed interface SchemaObject {
  /** The name, spelt as it is stored. */
  String name();

  /** Where a table's rows live. */
  enum Origin {
    /** A file or sub-folder of the connected folder, or a table of a model file. */
    FILES,
    /** Files that {@code CREATE EXTERNAL TABLE} named. */
    EXTERNAL,
    /** A table that SQL wrote, and can change. */
    WORKSPACE,
    /** What Fletch keeps about other tables: the audit trail. */
    SYSTEM,
    /** A table of another database. */
    DATABASE
  }

  /**
   * A table. Its source has read nothing yet, and serves one statement.
   *
   * @param files the files behind it, if it has any
   */
  record Table(String name, Origin origin, Source source, @Nullable FileSet files)
      implements SchemaObject {}

  /** A view, whose names resolve in its own schema. */
  record View(String name, String sql) implements SchemaObject {}
}
