/** Files on Hadoop's file systems, and files as executors find them again. */
@NullMarked
package dev.fletch.spark.file;

import org.jspecify.annotations.NullMarked;
