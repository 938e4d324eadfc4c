package dev.fletch.source;

/** Consecutive rows of a table, with the bounds of one column in them. */
public record Chunk(long firstRow, long rowCount, Bounds bounds) {}
