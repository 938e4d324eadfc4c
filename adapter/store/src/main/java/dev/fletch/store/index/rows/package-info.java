/** Sets of one file's rows, as indexes find them and as selections remember them. */
@NullMarked
package dev.fletch.store.index.rows;

import org.jspecify.annotations.NullMarked;
