/** The kinds of index, which SQL, the Java API and the stored format share. */
@NullMarked
package dev.fletch.index;

import org.jspecify.annotations.NullMarked;
