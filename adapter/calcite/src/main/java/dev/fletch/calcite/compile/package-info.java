/**
 * Takes a parsed query through the rewriter, the validator and Calcite's converter, to what the
 * planner starts from.
 */
@NullMarked
package dev.fletch.calcite.compile;

import org.jspecify.annotations.NullMarked;
