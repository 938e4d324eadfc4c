/**
 * Every kind of file that Fletch reads, damaged at random, through the built jar in a small JVM.
 */
@NullMarked
package dev.fletch.mutation;

import org.jspecify.annotations.NullMarked;
