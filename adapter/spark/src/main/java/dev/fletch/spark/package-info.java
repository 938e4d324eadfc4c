/** What Spark loads by name: the data source, the catalog and the JDBC dialect. */
@NullMarked
package dev.fletch.spark;

import org.jspecify.annotations.NullMarked;
