/** Seeded random queries, whose answers must be DuckDB's. */
@NullMarked
package dev.fletch.differential;

import org.jspecify.annotations.NullMarked;
