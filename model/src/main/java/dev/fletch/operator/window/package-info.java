/** Window functions, computed over sorted partitions. */
@NullMarked
package dev.fletch.operator.window;

import org.jspecify.annotations.NullMarked;
