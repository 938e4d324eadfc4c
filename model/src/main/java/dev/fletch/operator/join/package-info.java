/**
 * Joins by hashing one side and probing it with the other; without keys, every pair is a candidate.
 */
@NullMarked
package dev.fletch.operator.join;

import org.jspecify.annotations.NullMarked;
