/** Arithmetic and mathematical functions. */
@NullMarked
package dev.fletch.function.number;

import org.jspecify.annotations.NullMarked;
