/**
 * Which tables exist for a connection. The packages below hold folders, model files and all that
 * Fletch stores.
 */
@NullMarked
package dev.fletch.store;

import org.jspecify.annotations.NullMarked;
