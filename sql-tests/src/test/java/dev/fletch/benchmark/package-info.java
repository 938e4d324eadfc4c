/** Times Fletch against DuckDB on the same files. {@code src/scripts/benchmark} runs it. */
@NullMarked
package dev.fletch.benchmark;

import org.jspecify.annotations.NullMarked;
