/**
 * Runs the rare nodes that Fletch has no operator for through Calcite's generated code, row by row.
 */
@NullMarked
package dev.fletch.calcite.fallback;

import org.jspecify.annotations.NullMarked;
