package dev.fletch.calcite.rewrite;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** What a query means by the names and marks in it. */
public interface Environment {
  /** A table under the name by which the validator will find it. */
  record Table(List<String> path, List<String> columns) {}

  /** Finds a table or view, or fails. */
  Table table(SqlIdentifier name);

  /** The value of a {@code ?}, or its placeholder. */
  SqlNode parameter(SqlDynamicParam mark);

  /** The schema in which unqualified names are looked up. */
  String schema();

  ZoneId zone();

  /** The time at which the statement started. */
  Instant now();
}
