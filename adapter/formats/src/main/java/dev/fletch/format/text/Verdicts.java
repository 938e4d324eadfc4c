package dev.fletch.format.text;

import java.io.Serializable;
import java.util.List;

/**
 * What inference decided about a file, without the evidence: all that another process needs.
 *
 * @param end see {@link Survey#end}
 */
record Verdicts(List<String> keys, boolean picksKeys, List<TextColumn> columns, long end)
    implements Serializable {}
