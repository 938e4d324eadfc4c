/** Holds the modules and packages to their order. */
@NullMarked
package dev.fletch.architecture;

import org.jspecify.annotations.NullMarked;
