/**
 * Conversions between all types, of whole columns and of single values, and the text forms of
 * values.
 */
@NullMarked
package dev.fletch.cast;

import org.jspecify.annotations.NullMarked;
