/**
 * Audited runs from Java: a job of steps that can show which rows it removed, by which rule, and
 * that nothing else was lost.
 */
@NullMarked
package dev.fletch.audit;

import org.jspecify.annotations.NullMarked;
