/**
 * Turns subqueries and LATERAL joins into plain joins, or into a loop where no join gives the same
 * rows.
 */
@NullMarked
package dev.fletch.calcite.subquery;

import org.jspecify.annotations.NullMarked;
