/**
 * Mounts a folder in a stock {@code jdbc:calcite:} connection, whose planner then uses Fletch's
 * rules.
 */
@NullMarked
package dev.fletch.calcite.mount;

import org.jspecify.annotations.NullMarked;
