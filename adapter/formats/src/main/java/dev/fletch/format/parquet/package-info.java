/**
 * Parquet files as sources and sinks. The sub-packages are its internals, and no part of the API.
 */
@NullMarked
package dev.fletch.format.parquet;

import org.jspecify.annotations.NullMarked;
