/** XML tables, and the XML that Crystal Reports exports. */
@NullMarked
package dev.fletch.format.xml;

import org.jspecify.annotations.NullMarked;
