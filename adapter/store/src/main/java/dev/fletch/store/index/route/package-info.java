/**
 * How a filter on one file is answered: each test takes the cheapest route that is valid for it.
 */
@NullMarked
package dev.fletch.store.index.route;

import org.jspecify.annotations.NullMarked;
