/** The {@code fletch} command. It reaches the engine through {@code java.sql} alone. */
@NullMarked
package dev.fletch.shell;

import org.jspecify.annotations.NullMarked;
