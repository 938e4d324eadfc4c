package dev.fletch.format.text;

import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.format.io.OpenFile;
import dev.fletch.format.text.cell.Misfit;
import dev.fletch.format.text.input.Faults;
import dev.fletch.format.text.input.Places;
import dev.fletch.format.text.rows.RowLayout;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Turns the faults of one pass over a file into errors and warnings that name their place. */
final class FaultLog implements AutoCloseable {
  private static final int MOST_LISTED = 900;

  private final OpenFile file;
  private final Places places;
  private final boolean skipping;
  private final Consumer<String> warnings;
  private final AtomicBoolean sawShortRow = new AtomicBoolean();
  private final AtomicLong skipped = new AtomicLong();

  FaultLog(OpenFile file, RowLayout layout, boolean skipping, Consumer<String> warnings) {
    this.file = file;
    this.places = layout.places(file);
    this.skipping = skipping;
    this.warnings = warnings;
  }

  /** The faults of one cursor. */
  Reporter reporter() {
    return new Reporter();
  }

  /** The file and the place, as a message starts. */
  String where(long offset) {
    file.checkUnchanged();
    return file.source().name() + ", " + places.describe(offset);
  }

  @Override
  public void close() {
    places.close();
  }

  /** Holds skipped rows back until their window is done, since lines are counted forwards. */
  final class Reporter implements Faults {
    private final TreeMap<Long, String> pending = new TreeMap<>();

    @Override
    public void reject(long offset, String problem, String remedy) {
      if (!skipping) {
        throw new FletchException(ErrorCode.BAD_ROW, message(offset, ": " + problem, remedy));
      }
      skip(offset, ": " + problem);
    }

    /** The error for a cell that does not fit. */
    RuntimeException error(long offset, TextColumn column, Misfit misfit) {
      String message = message(offset, problem(column, misfit), misfit.remedy());
      return column.reading().declared()
          ? new ArgumentException(ErrorCode.INVALID_VALUE, message)
          : new FletchException(ErrorCode.INVALID_VALUE, message);
    }

    /** Notes that a row was skipped for one of its cells. */
    void skip(long offset, TextColumn column, Misfit misfit) {
      skip(offset, problem(column, misfit));
    }

    @Override
    public boolean admitShortRow(long offset) {
      if (!sawShortRow.getAndSet(true)) {
        warnings.accept(
            where(offset)
                + ": this row, and perhaps others, has fewer values than the table has columns; the rest are null");
      }
      return true;
    }

    @Override
    public RuntimeException fatal(long offset, ErrorCode code, String problem) {
      return new FletchException(code, where(offset) + ": " + problem);
    }

    @Override
    public void warn(String message) {
      warnings.accept(file.source().name() + ": " + message);
    }

    /** Lists the rows that were skipped since the last call. */
    void flush() {
      pending.forEach((offset, problem) -> warnings.accept("Skipped " + where(offset) + problem));
      pending.clear();
    }

    private void skip(long offset, String problem) {
      long count = skipped.incrementAndGet();
      if (count <= MOST_LISTED) {
        pending.put(offset, problem);
      } else if (count == MOST_LISTED + 1) {
        warn("more rows were skipped than the " + MOST_LISTED + " listed");
      }
    }

    private static String problem(TextColumn column, Misfit misfit) {
      return ", column '" + column.name() + "': " + misfit.problem();
    }

    private String message(long offset, String problem, String remedy) {
      return where(offset) + problem + "; " + remedy + ", or set the option 'bad_rows' to 'skip'";
    }
  }
}
