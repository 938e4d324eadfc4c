/** Runs {@code .cases} files, queries with their answers that are kept outside the project. */
@NullMarked
package dev.fletch.cases;

import org.jspecify.annotations.NullMarked;
