/** Connections: their URL, their settings, and the statements that they own. */
@NullMarked
package dev.fletch.jdbc.connection;

import org.jspecify.annotations.NullMarked;
