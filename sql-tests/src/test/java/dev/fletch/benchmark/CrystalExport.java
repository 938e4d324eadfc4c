package dev.fletch.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** A made-up export of a sales report, in the shape that Crystal Reports writes. */
final class CrystalExport {
  private static final long CHARACTERS = 500_000_000;
  private static final int ROWS_PER_GROUP = 200;
  private static final List<String> REGIONS = List.of("North", "South", "East", "West");

  private CrystalExport() {}

  /** The file, which is made if it is not there yet. */
  static Path file(Path home) throws IOException {
    Path file = Files.createDirectories(home.resolve("crystal")).resolve("sales.xml");
    if (!Files.exists(file)) {
      Path partial = file.resolveSibling(".partial");
      try (Writer writer = Files.newBufferedWriter(partial)) {
        write(writer);
      }
      Files.move(partial, file);
    }
    return file;
  }

  private static void write(Writer writer) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    writer.write("<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n");
    writer.write("<CrystalReport xmlns=\"urn:crystal-reports:schemas:report-detail\">\n");
    int invoice = 0;
    for (long written = 0; written < CHARACTERS; ) {
      StringBuilder xml =
          new StringBuilder("<Group Level=\"1\">\n<GroupHeader>\n<Section SectionNumber=\"0\">\n");
      field("Branch", "Branch " + invoice / ROWS_PER_GROUP, xml);
      xml.append("</Section>\n</GroupHeader>\n");
      for (int row = 0; row < ROWS_PER_GROUP; row++) {
        xml.append("<Details Level=\"2\">\n<Section SectionNumber=\"0\">\n");
        field("Invoice", ++invoice, xml);
        field("Cust", "Müller &amp; Sons " + random.nextInt(50_000), xml);
        field("Region", REGIONS.get(random.nextInt(REGIONS.size())), xml);
        field("Day", LocalDate.ofEpochDay(18_000 + random.nextInt(2000)), xml);
        field("Item", "Part " + Long.toHexString(random.nextLong()), xml);
        field("Quantity", 1 + random.nextInt(50), xml);
        field("Amount", BigDecimal.valueOf(random.nextInt(10_000_000), 2), xml);
        field("Note", "deliver to gate " + random.nextInt(100), xml);
        xml.append("</Section>\n</Details>\n");
      }
      writer.append(xml.append("</Group>\n"));
      written += xml.length();
    }
    writer.write("</CrystalReport>\n");
  }

  private static void field(String name, Object value, StringBuilder xml) {
    xml.append("<Field Name=\"")
        .append(name)
        .append("\" FieldName=\"{sales.")
        .append(name)
        .append("}\">");
    xml.append("<FormattedValue>").append(value).append("</FormattedValue>");
    xml.append("<Value>").append(value).append("</Value></Field>\n");
  }
}
