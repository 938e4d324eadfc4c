/**
 * Indexes in the workspace: which exist, building and dropping them, and the source that uses them.
 */
@NullMarked
package dev.fletch.store.index;

import org.jspecify.annotations.NullMarked;
