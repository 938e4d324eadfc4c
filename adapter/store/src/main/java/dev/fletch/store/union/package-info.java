/** Many files as one table: one schema for all, and a scan that opens only the files it needs. */
@NullMarked
package dev.fletch.store.union;

import org.jspecify.annotations.NullMarked;
