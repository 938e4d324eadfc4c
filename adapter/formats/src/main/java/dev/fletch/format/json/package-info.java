/**
 * JSON Lines and JSON arrays: the detection of where rows lie, a scanner over bytes, and a sink.
 */
@NullMarked
package dev.fletch.format.json;

import org.jspecify.annotations.NullMarked;
