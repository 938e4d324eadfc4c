/** The planner's front door: from Calcite's logical plan to operators that are ready to run. */
@NullMarked
package dev.fletch.calcite.plan;

import org.jspecify.annotations.NullMarked;
