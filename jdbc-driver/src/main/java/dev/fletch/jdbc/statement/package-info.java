/** Statements: running SQL, binding parameters, and translating JDBC's escapes. */
@NullMarked
package dev.fletch.jdbc.statement;

import org.jspecify.annotations.NullMarked;
