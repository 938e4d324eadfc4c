/** What the test suites and the benchmark share: the checkout's layout and the built jar. */
@NullMarked
package dev.fletch.harness;

import org.jspecify.annotations.NullMarked;
