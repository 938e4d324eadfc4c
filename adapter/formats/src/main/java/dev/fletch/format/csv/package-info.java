/** CSV and TSV: the detection of a dialect, a scanner over bytes, and a sink. */
@NullMarked
package dev.fletch.format.csv;

import org.jspecify.annotations.NullMarked;
