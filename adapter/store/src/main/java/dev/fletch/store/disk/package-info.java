/**
 * The means of storing things safely: manifests that commit by one rename, locks, and names that
 * stay in their folder.
 */
@NullMarked
package dev.fletch.store.disk;

import org.jspecify.annotations.NullMarked;
