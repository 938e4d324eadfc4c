/** Functions that choose one of their arguments. */
@NullMarked
package dev.fletch.function.choice;

import org.jspecify.annotations.NullMarked;
