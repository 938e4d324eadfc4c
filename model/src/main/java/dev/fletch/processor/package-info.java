/** Steps that turn one batch into another. SQL's planner and Java pipelines use the same ones. */
@NullMarked
package dev.fletch.processor;

import org.jspecify.annotations.NullMarked;
