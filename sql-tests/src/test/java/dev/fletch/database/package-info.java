/** Databases as sources and sinks, tried on PostgreSQL and on H2. */
@NullMarked
package dev.fletch.database;

import org.jspecify.annotations.NullMarked;
