/** Native memory: raw access, counted buffers, and the budgets that they are charged to. */
@NullMarked
package dev.fletch.memory;

import org.jspecify.annotations.NullMarked;
