/** The driver's side of a scan: pushdown, pruning, partitions and statistics. */
@NullMarked
package dev.fletch.spark.plan;

import org.jspecify.annotations.NullMarked;
