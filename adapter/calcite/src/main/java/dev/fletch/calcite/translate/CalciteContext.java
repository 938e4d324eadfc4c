package dev.fletch.calcite.translate;

import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** What Calcite's generated code asks of a connection, for running it without one. */
public final class CalciteContext implements DataContext {
  private final RelDataTypeFactory typeFactory;
  private final ZoneId zone;
  private final Map<String, Object> variables;

  public CalciteContext(
      RelDataTypeFactory typeFactory, ZoneId zone, Map<String, Object> variables) {
    this.typeFactory = typeFactory;
    this.zone = zone;
    this.variables = variables;
  }

  @Override
  public @Nullable SchemaPlus getRootSchema() {
    return null;
  }

  @Override
  public JavaTypeFactory getTypeFactory() {
    return (JavaTypeFactory) typeFactory;
  }

  @Override
  public QueryProvider getQueryProvider() {
    return Linq4j.DEFAULT_PROVIDER;
  }

  @Override
  public @Nullable Object get(String name) {
    return switch (name) {
      case "timeZone" -> TimeZone.getTimeZone(zone);
      case "locale" -> Locale.ROOT;
      case "timeFrameSet" -> TimeFrames.CORE;
      default -> variables.get(name);
    };
  }
}
