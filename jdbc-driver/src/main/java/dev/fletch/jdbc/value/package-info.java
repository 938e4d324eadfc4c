/** How Fletch's types and values appear in JDBC, and the conversions between them. */
@NullMarked
package dev.fletch.jdbc.value;

import org.jspecify.annotations.NullMarked;
