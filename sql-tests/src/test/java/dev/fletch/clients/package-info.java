/** Real JDBC clients against the built jar. */
@NullMarked
package dev.fletch.clients;

import org.jspecify.annotations.NullMarked;
