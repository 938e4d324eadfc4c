package dev.fletch.store.table;

import dev.fletch.format.Formats;
import dev.fletch.format.Options;
import dev.fletch.format.io.ByteSource;
import dev.fletch.source.Source;

/** Makes the source of one file. It is the place where indexes wrap a format's source. */
public interface FileOpener {
  /** Reads files as they are. */
  FileOpener PLAIN = Formats::open;

  /** The source. Nothing is read yet. */
  Source open(ByteSource file, Options options);
}
