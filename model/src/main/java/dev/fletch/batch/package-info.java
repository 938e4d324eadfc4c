/** Batches, the unit in which rows travel. */
@NullMarked
package dev.fletch.batch;

import org.jspecify.annotations.NullMarked;
