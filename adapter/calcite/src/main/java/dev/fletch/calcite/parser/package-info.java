/**
 * From the text of a statement to its syntax tree, through Calcite's grammar and Fletch's additions
 * to it.
 */
@NullMarked
package dev.fletch.calcite.parser;

import org.jspecify.annotations.NullMarked;
