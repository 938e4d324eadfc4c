/** Many connections at once, while queries are cancelled and files change under them. */
@NullMarked
package dev.fletch.soak;

import org.jspecify.annotations.NullMarked;
