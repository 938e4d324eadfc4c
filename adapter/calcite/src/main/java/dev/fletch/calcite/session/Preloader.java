package dev.fletch.calcite.session;

import dev.fletch.calcite.catalog.InformationSchema;
import dev.fletch.calcite.catalog.Tables;
import dev.fletch.calcite.compile.Compiler;
import dev.fletch.calcite.function.ComparisonOperator;
import dev.fletch.calcite.function.Operators;
import dev.fletch.calcite.function.RexValues;
import dev.fletch.calcite.parser.SqlText;
import dev.fletch.calcite.parser.generated.FletchParserImpl;
import dev.fletch.calcite.parser.generated.FletchParserImplTokenManager;
import dev.fletch.calcite.rel.FletchFilter;
import dev.fletch.calcite.rel.OperatorBuilder;
import dev.fletch.calcite.rewrite.QueryRewriter;
import dev.fletch.calcite.statement.Execution;
import dev.fletch.calcite.translate.RexTranslator;
import dev.fletch.calcite.types.Types;
import dev.fletch.cast.Casts;
import dev.fletch.column.BytesBuilder;
import dev.fletch.column.ColumnBuilder;
import dev.fletch.column.FixedBuilder;
import dev.fletch.evaluate.Evaluator;
import dev.fletch.execution.OrderedReader;
import dev.fletch.filter.Conditions;
import dev.fletch.format.Formats;
import dev.fletch.format.arrow.ArrowSource;
import dev.fletch.format.io.FileCache;
import dev.fletch.format.io.LocalFile;
import dev.fletch.format.parquet.ParquetFormat;
import dev.fletch.operator.Fusion;
import dev.fletch.operator.ScanOperator;
import dev.fletch.scan.Pruner;
import dev.fletch.scan.ScanFilter;
import dev.fletch.store.Snapshot;
import dev.fletch.store.table.FileOpener;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Loads classes on a second core, ahead of the first statement in a JVM. */
final class Preloader {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static volatile @Nullable Thread thread;

  private Preloader() {}

  /** Starts a thread that soon ends by itself, the first time that this is called. */
  static void start() {
    if (STARTED.compareAndSet(false, true) && Runtime.getRuntime().availableProcessors() > 1) {
      Thread loader = new Thread(Preloader::load, "fletch-preloader");
      loader.setDaemon(true);
      loader.start();
      thread = loader;
    }
  }

  /** Waits for the thread, so that it does not outlive a session. */
  static void await() {
    Thread loader = thread;
    if (loader == null) {
      return;
    }
    try {
      loader.join();
      thread = null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void load() {
    for (Class<?> host : commonClasses()) {
      for (Class<?> member : host.getNestMembers()) {
        // Reflection has a class verified, which loads many that it uses. No initialiser runs, so
        // this cannot deadlock with a statement.
        Objects.requireNonNull(member.getDeclaredConstructors());
      }
    }
    // Every cluster asks for this provider, which brings some 700 classes with it. Their
    // initialisers wait for none of the parser's.
    Objects.requireNonNull(DefaultRelMetadataProvider.INSTANCE);
  }

  /** The larger classes that a query meets after Calcite's operators, roughly in that order. */
  private static List<Class<?>> commonClasses() {
    return List.of(
        FletchParserImpl.class,
        FletchParserImplTokenManager.class,
        SqlText.class,
        Execution.class,
        Tables.class,
        InformationSchema.class,
        Snapshot.class,
        FileOpener.class,
        Formats.class,
        Compiler.class,
        QueryRewriter.class,
        LocalFile.class,
        FileCache.class,
        ArrowSource.class,
        ParquetFormat.class,
        CalciteCatalogReader.class,
        CalciteSchema.class,
        RelOptTableImpl.class,
        JavaTypeFactoryImpl.class,
        Types.class,
        Operators.class,
        ComparisonOperator.class,
        RexValues.class,
        SqlValidatorUtil.class,
        SqlTypeUtil.class,
        RexUtil.class,
        Casts.class,
        OperatorBuilder.class,
        FletchFilter.class,
        RexTranslator.class,
        Fusion.class,
        ScanOperator.class,
        Evaluator.class,
        Conditions.class,
        OrderedReader.class,
        ScanFilter.class,
        Pruner.class,
        ColumnBuilder.class,
        FixedBuilder.class,
        BytesBuilder.class);
  }
}
