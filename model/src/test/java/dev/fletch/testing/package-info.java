/**
 * Random tables and predicates, and a plain model to judge them by, for the tests of every module.
 */
@NullMarked
package dev.fletch.testing;

import org.jspecify.annotations.NullMarked;
