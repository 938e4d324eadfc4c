/**
 * The index of one column of one data file: its stored format, how it is built, and how it is
 * searched.
 */
@NullMarked
package dev.fletch.store.index.part;

import org.jspecify.annotations.NullMarked;
