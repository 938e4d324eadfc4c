/**
 * How a query runs: its context, the splits that its work comes in, and the threads that share
 * them.
 */
@NullMarked
package dev.fletch.execution;

import org.jspecify.annotations.NullMarked;
