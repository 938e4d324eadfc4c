/** What SQL stores: tables, views, external tables and the audit trail, under one manifest. */
@NullMarked
package dev.fletch.store.workspace;

import org.jspecify.annotations.NullMarked;
