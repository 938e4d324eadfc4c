/** The tables and queries of TPC-H, for tests and for the benchmark. */
@NullMarked
package dev.fletch.tpch;

import org.jspecify.annotations.NullMarked;
