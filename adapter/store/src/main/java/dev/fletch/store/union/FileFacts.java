package dev.fletch.store.union;

import dev.fletch.format.Formats;
import dev.fletch.format.Options;
import dev.fletch.format.io.ByteSource;
import dev.fletch.format.io.FileCache;
import dev.fletch.format.xml.XmlSource;
import dev.fletch.source.Bounds;
import dev.fletch.source.Inspection;
import dev.fletch.source.Source;
import dev.fletch.source.Statistics;
import dev.fletch.store.table.DataFile;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a table needs to know of one file without opening it again.
 *
 * @param inferred whether its types were detected rather than stored, and so can be declared
 * @param markup whether it is XML, where a list of one item looks like that item
 * @param open whether rows outside its samples may have other columns
 */
record FileFacts(
    Schema schema, Statistics statistics, boolean inferred, boolean markup, boolean open) {
  private static final int BYTES_PER_COLUMN = 160;
  private static final FileCache<FileFacts> CACHE =
      new FileCache<>(facts -> BYTES_PER_COLUMN * (2L + facts.schema.size()));

  /** The facts of each file. Those not yet known are read in parallel. */
  static List<FileFacts> of(List<DataFile> files, Options options) {
    FileFacts[] facts = new FileFacts[files.size()];
    List<Integer> missing = new ArrayList<>();
    for (int i = 0; i < facts.length; i++) {
      FileFacts known = CACHE.find(files.get(i).bytes(), files.get(i).version(), options.values());
      if (known == null) {
        missing.add(i);
      } else {
        facts[i] = known;
      }
    }
    Inspection.forEach(
        missing.size(), i -> facts[missing.get(i)] = load(files.get(missing.get(i)), options));
    return List.of(facts);
  }

  /** The bounds of a column, if rows may be skipped by them. */
  Bounds certainBounds(String column) {
    return statistics.exact()
        ? statistics.bounds().getOrDefault(column, Bounds.UNKNOWN)
        : Bounds.UNKNOWN;
  }

  private static FileFacts load(DataFile file, Options options) {
    ByteSource bytes = file.bytes();
    return CACHE.get(
        bytes,
        file.version(),
        options.values(),
        () -> {
          Source source = Formats.open(bytes, options);
          FileFacts facts =
              new FileFacts(
                  source.schema(),
                  source.statistics(),
                  source.withTypes(Map.of()).isPresent(),
                  source instanceof XmlSource,
                  source.mayHaveOtherColumns());
          if (!bytes.version().equals(file.version())) {
            throw FilePart.changed(file);
          }
          return facts;
        });
  }
}
