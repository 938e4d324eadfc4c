/**
 * Runs a query that only picks columns and rows of one table without Calcite, whose parser and
 * planner take longer than such a scan until the JIT has compiled them. It builds the operators
 * that the planner would, and leaves to the planner whatever it doubts, and every error.
 */
@NullMarked
package dev.fletch.calcite.direct;

import org.jspecify.annotations.NullMarked;
