/** A source as a table of Calcite's. */
@NullMarked
package dev.fletch.calcite.table;

import org.jspecify.annotations.NullMarked;
