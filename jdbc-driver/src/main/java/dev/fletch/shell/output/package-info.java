/** Prints a result as a table, as CSV or as JSON, streaming and with no value cut short. */
@NullMarked
package dev.fletch.shell.output;

import org.jspecify.annotations.NullMarked;
