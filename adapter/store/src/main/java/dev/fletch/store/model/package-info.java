/** Model files, which name several schemas in the style of Calcite's. */
@NullMarked
package dev.fletch.store.model;

import org.jspecify.annotations.NullMarked;
