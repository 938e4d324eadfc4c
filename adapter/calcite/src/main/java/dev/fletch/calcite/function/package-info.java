/**
 * The operators of SQL expressions: each checks its operands, derives its type and makes its own
 * RexNode, so that Calcite's implicit casts never touch a value.
 */
@NullMarked
package dev.fletch.calcite.function;

import org.jspecify.annotations.NullMarked;
