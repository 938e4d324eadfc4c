/**
 * The one expression tree that SQL and the Java API share. A tree names columns and is bound to a
 * schema only when compiled. It depends on no session: the planner writes parameters, the time zone
 * and the current time into it as literals.
 */
@NullMarked
package dev.fletch.expression;

import org.jspecify.annotations.NullMarked;
