/** What a schema holds, and how names find it. */
@NullMarked
package dev.fletch.store.table;

import org.jspecify.annotations.NullMarked;
