/** A source and processors, run from Java. */
@NullMarked
package dev.fletch.pipeline;

import org.jspecify.annotations.NullMarked;
