/** Tables of other databases as sources and sinks, through JDBC and arrow-jdbc. */
@NullMarked
package dev.fletch.format.database;

import org.jspecify.annotations.NullMarked;
