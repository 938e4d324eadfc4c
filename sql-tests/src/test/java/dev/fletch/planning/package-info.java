/**
 * Tests of the planner: published answers, DuckDB as an oracle, and what a plan asks of its
 * sources.
 */
@NullMarked
package dev.fletch.planning;

import org.jspecify.annotations.NullMarked;
