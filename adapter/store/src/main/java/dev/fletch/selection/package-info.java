/** Finding rows from Java, through indexes where there are any. */
@NullMarked
package dev.fletch.selection;

import org.jspecify.annotations.NullMarked;
