/** Result sets over batches, and the description of their columns. */
@NullMarked
package dev.fletch.jdbc.result;

import org.jspecify.annotations.NullMarked;
