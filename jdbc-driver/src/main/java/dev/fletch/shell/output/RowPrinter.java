package dev.fletch.shell.output;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the rows of one result. */
interface RowPrinter {
  void row(List<@Nullable String> cells) throws IOException;

  /** Follows the last row of a result that is complete. */
  void finish() throws IOException;
}
