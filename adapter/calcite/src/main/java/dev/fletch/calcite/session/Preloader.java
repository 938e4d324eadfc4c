package dev.fletch.calcite.session;

import dev.fletch.calcite.catalog.InformationSchema;
import dev.fletch.calcite.catalog.Tables;
import dev.fletch.calcite.compile.Compiler;
import dev.fletch.calcite.function.ComparisonOperator;
import dev.fletch.calcite.function.Operators;
import dev.fletch.calcite.function.RexValues;
import dev.fletch.calcite.parser.Parsed;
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
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Loads classes on a second core, ahead of the first statements in a JVM. */
final class Preloader {
  /** How long a statement that needs no planner has both cores: the JIT wants one of them. */
  private static final long PAUSE_MILLISECONDS = 700;

  private static final Semaphore GO_ON = new Semaphore(0);
  private static @Nullable Thread thread;
  private static volatile boolean stopping;
  private static volatile boolean finished;

  private Preloader() {}

  /** Starts a thread that soon ends by itself, unless one has done the work or is at it. */
  static synchronized void start() {
    if (thread == null && !finished && Runtime.getRuntime().availableProcessors() > 1) {
      stopping = false;
      GO_ON.drainPermits();
      thread = new Thread(Preloader::load, "fletch-preloader");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Says that a statement needs the planner now. */
  static void hurry() {
    if (!finished && GO_ON.availablePermits() == 0) {
      GO_ON.release();
    }
  }

  /** Ends the thread after its current step, so that it does not outlive a session. */
  static synchronized void stop() {
    if (thread == null) {
      return;
    }
    stopping = true;
    GO_ON.release();
    try {
      thread.join();
      thread = null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void load() {
    verify(scanClasses());
    pause();
    if (!stopping) {
      verify(plannerClasses());
    }
    if (!stopping) {
      // Every cluster asks for this provider, which brings some 700 classes with it. Their
      // initialisers wait for none of the parser's.
      Objects.requireNonNull(DefaultRelMetadataProvider.INSTANCE);
    }
    if (!stopping) {
      // Last, since a statement that has come by now has done this itself.
      Parsed.of("select 1");
      finished = true;
    }
  }

  private static void pause() {
    try {
      boolean unused = GO_ON.tryAcquire(PAUSE_MILLISECONDS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      stopping = true;
    }
  }

  /**
   * Reflection has a class verified, which loads many that it uses. No initialiser runs, so this
   * cannot deadlock with a statement.
   */
  private static void verify(List<Class<?>> hosts) {
    for (int i = 0; i < hosts.size() && !stopping; i++) {
      for (Class<?> member : hosts.get(i).getNestMembers()) {
        Objects.requireNonNull(member.getDeclaredConstructors());
      }
    }
  }

  /** The larger classes between a table's name and its rows, roughly in that order. */
  private static List<Class<?>> scanClasses() {
    return List.of(
        FileOpener.class,
        Formats.class,
        LocalFile.class,
        FileCache.class,
        ArrowSource.class,
        ParquetFormat.class,
        Fusion.class,
        ScanOperator.class,
        OrderedReader.class,
        ScanFilter.class,
        Pruner.class,
        ColumnBuilder.class,
        FixedBuilder.class,
        BytesBuilder.class);
  }

  /** The same for parsing and planning, after Calcite's operators. */
  private static List<Class<?>> plannerClasses() {
    return List.of(
        FletchParserImpl.class,
        FletchParserImplTokenManager.class,
        SqlText.class,
        Execution.class,
        Tables.class,
        InformationSchema.class,
        Snapshot.class,
        Compiler.class,
        QueryRewriter.class,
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
        Evaluator.class,
        Conditions.class);
  }
}
