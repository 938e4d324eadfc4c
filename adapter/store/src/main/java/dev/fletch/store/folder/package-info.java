/** Folders as schemas: which files are tables, and which belong to a table of many files. */
@NullMarked
package dev.fletch.store.folder;

import org.jspecify.annotations.NullMarked;
