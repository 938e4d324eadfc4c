/** The one catalogue of errors, each with its SQLState, and the exceptions that carry them. */
@NullMarked
package dev.fletch.error;

import org.jspecify.annotations.NullMarked;
