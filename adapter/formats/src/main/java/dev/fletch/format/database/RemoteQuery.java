package dev.fletch.format.database;

import java.util.List;

/**
 * What one scan sends to a database, and the columns that it expects back.
 *
 * @param table what messages call the source
 * @param limit the most rows to ask the driver for, or zero for all
 */
record RemoteQuery(
    String table, Dialect dialect, Clause select, List<RemoteColumn> columns, int limit) {}
