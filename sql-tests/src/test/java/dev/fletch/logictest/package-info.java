/** A seeded sample of SQLite's sqllogictest corpus. */
@NullMarked
package dev.fletch.logictest;

import org.jspecify.annotations.NullMarked;
