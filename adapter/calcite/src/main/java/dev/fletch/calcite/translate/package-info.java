/** Turns Calcite's row expressions into Fletch's, with the time zone written in. */
@NullMarked
package dev.fletch.calcite.translate;

import org.jspecify.annotations.NullMarked;
