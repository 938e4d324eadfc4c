/** The registry of scalar functions. Each sub-package defines one family of them. */
@NullMarked
package dev.fletch.function;

import org.jspecify.annotations.NullMarked;
