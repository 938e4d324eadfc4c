/** The parts of JDBC that Fletch does not offer, kept apart from those that it does. */
@NullMarked
package dev.fletch.jdbc.refusal;

import org.jspecify.annotations.NullMarked;
