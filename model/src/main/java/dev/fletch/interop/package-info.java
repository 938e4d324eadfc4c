/** To and from Apache Arrow's Java library: its types, its vectors and its record batches. */
@NullMarked
package dev.fletch.interop;

import org.jspecify.annotations.NullMarked;
