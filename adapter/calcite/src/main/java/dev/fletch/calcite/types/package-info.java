/** Fletch's types as Calcite knows them. */
@NullMarked
package dev.fletch.calcite.types;

import org.jspecify.annotations.NullMarked;
