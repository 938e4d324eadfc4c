/** Excel workbooks: their sheets as tables, and a sink. */
@NullMarked
package dev.fletch.format.xlsx;

import org.jspecify.annotations.NullMarked;
