/** Turns every failure into an {@code SQLException}, and keeps chains of warnings. */
@NullMarked
package dev.fletch.jdbc.error;

import org.jspecify.annotations.NullMarked;
