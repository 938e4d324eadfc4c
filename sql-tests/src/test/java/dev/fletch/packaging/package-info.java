/** Tests of the built jar and of the launcher around it. */
@NullMarked
package dev.fletch.packaging;

import org.jspecify.annotations.NullMarked;
