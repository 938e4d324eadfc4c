/** Arrow's IPC files and streams, also known as Feather. */
@NullMarked
package dev.fletch.format.arrow;

import org.jspecify.annotations.NullMarked;
