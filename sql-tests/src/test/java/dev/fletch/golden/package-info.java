/**
 * Runs the {@code .sql} files of {@code sql-tests/golden}, which hold statements with their
 * outcomes.
 */
@NullMarked
package dev.fletch.golden;

import org.jspecify.annotations.NullMarked;
