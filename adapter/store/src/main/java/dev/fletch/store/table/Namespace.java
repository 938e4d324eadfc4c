package dev.fletch.store.table;

import java.util.List;
import java.util.Optional;

/** A schema, as one statement sees it. */
public interface Namespace {
  /** The schema's name. */
  String name();

  /** The names of its tables and views. A bad file is listed too. */
  List<String> relationNames();

  /**
   * The relation of a name in any letter case, an exact match preferred. It may also know names
   * that it does not list, such as a file's full name.
   */
  Optional<SchemaObject> find(String name);
}
