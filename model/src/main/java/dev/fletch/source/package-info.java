/** What a format implements: where rows come from, what is asked of them, and where they go. */
@NullMarked
package dev.fletch.source;

import org.jspecify.annotations.NullMarked;
