package dev.fletch.calcite.parser;

import org.apache.calcite.sql.validate.SqlAbstractConformance;

/** Which of Calcite's optional syntax and name resolution Fletch's SQL has. */
public final class Dialect extends SqlAbstractConformance {
  public static final Dialect INSTANCE = new Dialect();

  private Dialect() {}

  @Override
  public boolean isGroupByAlias() {
    return true;
  }

  @Override
  public boolean isGroupByOrdinal() {
    return true;
  }

  @Override
  public boolean isHavingAlias() {
    return true;
  }

  @Override
  public boolean isBangEqualAllowed() {
    return true;
  }

  @Override
  public boolean isPercentRemainderAllowed() {
    return true;
  }

  @Override
  public boolean isLimitStartCountAllowed() {
    return true;
  }

  @Override
  public boolean isOffsetLimitAllowed() {
    return true;
  }

  @Override
  public boolean allowExplicitRowValueConstructor() {
    return true;
  }
}
