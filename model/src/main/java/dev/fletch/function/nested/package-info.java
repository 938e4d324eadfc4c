/** Functions of lists, maps, structs and JSON. */
@NullMarked
package dev.fletch.function.nested;

import org.jspecify.annotations.NullMarked;
