/** What a task is sent, and how an executor reads it. */
@NullMarked
package dev.fletch.spark.read;

import org.jspecify.annotations.NullMarked;
