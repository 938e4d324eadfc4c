/** Fletch's types and columns as Spark's. */
@NullMarked
package dev.fletch.spark.column;

import org.jspecify.annotations.NullMarked;
