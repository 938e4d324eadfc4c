/** The types of columns, and schemas made of them. */
@NullMarked
package dev.fletch.type;

import org.jspecify.annotations.NullMarked;
