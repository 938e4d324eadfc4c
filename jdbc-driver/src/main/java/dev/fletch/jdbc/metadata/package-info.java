/** What {@code DatabaseMetaData} tells: the catalog, the types and the dialect. */
@NullMarked
package dev.fletch.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
