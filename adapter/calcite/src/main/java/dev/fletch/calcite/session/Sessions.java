package dev.fletch.calcite.session;

import dev.fletch.calcite.api.Session;
import dev.fletch.calcite.api.Settings;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;

/** The way into the SQL engine. */
public final class Sessions {
  private Sessions() {}

  /** Opens a session. It reads the model file, if there is one, and no data file. */
  public static Session open(Settings settings) {
    throw new FletchException(ErrorCode.NOT_SUPPORTED, "Cannot open " + settings.location());
  }
}
