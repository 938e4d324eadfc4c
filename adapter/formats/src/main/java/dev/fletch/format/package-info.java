/** What all formats share: the service that each one implements, and its options. */
@NullMarked
package dev.fletch.format;

import org.jspecify.annotations.NullMarked;
