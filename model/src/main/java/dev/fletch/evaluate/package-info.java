/** Binds an expression to a schema, giving code that computes it over batches. */
@NullMarked
package dev.fletch.evaluate;

import org.jspecify.annotations.NullMarked;
