/** The JDBC driver's entry points, {@link dev.fletch.jdbc.FletchDriver} and its data source. */
@NullMarked
package dev.fletch.jdbc;

import org.jspecify.annotations.NullMarked;
