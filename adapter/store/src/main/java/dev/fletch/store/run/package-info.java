/** A run on disk: its manifest, how a step commits, and the tables that show it to SQL. */
@NullMarked
package dev.fletch.store.run;

import org.jspecify.annotations.NullMarked;
