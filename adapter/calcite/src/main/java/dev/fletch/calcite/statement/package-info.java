/** What each kind of statement does. */
@NullMarked
package dev.fletch.calcite.statement;

import org.jspecify.annotations.NullMarked;
