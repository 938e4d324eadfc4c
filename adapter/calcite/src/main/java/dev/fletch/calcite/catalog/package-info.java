/** The tables that SQL can name: the store's, a session's own, and information_schema. */
@NullMarked
package dev.fletch.calcite.catalog;

import org.jspecify.annotations.NullMarked;
