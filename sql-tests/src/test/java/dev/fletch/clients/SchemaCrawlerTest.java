package dev.fletch.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Column;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;

class SchemaCrawlerTest {
  /** The crawler logs most failures and goes on, so its log must be clean too. */
  private static final class Failures extends Handler {
    final List<String> seen = new CopyOnWriteArrayList<>();

    @Override
    public void publish(LogRecord entry) {
      if (entry.getThrown() != null && entry.getLevel().intValue() >= Level.WARNING.intValue()) {
        seen.add(entry.getMessage() + ": " + entry.getThrown());
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  @Test
  void crawlsAtItsMaximumLevel() throws Exception {
    SchemaCrawlerOptions options =
        SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
            .withLimitOptions(
                LimitOptionsBuilder.builder()
                    .includeAllRoutines()
                    .includeAllSequences()
                    .includeAllSynonyms()
                    .toOptions())
            .withLoadOptions(
                LoadOptionsBuilder.builder()
                    .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                    .toOptions());
    List<Logger> logs = List.of(Logger.getLogger("schemacrawler"), Logger.getLogger("us.fatehi"));
    Failures failures = new Failures();
    for (Logger log : logs) {
      log.addHandler(failures);
      log.setUseParentHandlers(false);
    }
    try (DatabaseConnectionSource source =
        DatabaseConnectionSources.fromDataSource(JarDataSource.of(JarDataSource.EXAMPLE))) {
      Catalog catalog = SchemaCrawlerUtility.getCatalog(source, options);

      assertThat(catalog.getDatabaseInfo().getProductName()).isEqualTo("Fletch");
      Collection<Table> tables =
          catalog.getTables(catalog.lookupSchema("fletch.main").orElseThrow());
      assertThat(tables).extracting(Table::getName).containsExactly("cities", "drivers", "trips");
      List<Column> columns = List.copyOf(tables).get(1).getColumns();
      assertThat(columns)
          .extracting(column -> column.getName() + " " + column.getColumnDataType().getName())
          .contains("vehicle VARCHAR", "hired DATE");
      assertThat(failures.seen).isEmpty();
    } finally {
      logs.forEach(log -> log.removeHandler(failures));
    }
  }
}
