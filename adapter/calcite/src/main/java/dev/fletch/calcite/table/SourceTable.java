package dev.fletch.calcite.table;

import dev.fletch.calcite.types.Types;
import dev.fletch.source.Source;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A table whose rows come from a {@link Source}. It has the source's columns, hidden ones too. */
public class SourceTable extends AbstractTable {
  private final Source source;
  private volatile @Nullable RelDataType rowType;

  public SourceTable(Source source) {
    this.source = source;
  }

  public Source source() {
    return source;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    RelDataType known = rowType;
    if (known == null) {
      known = Types.toRowType(factory, source.schema());
      rowType = known;
    }
    return known;
  }

  @Override
  public Statistic getStatistic() {
    return new Statistic() {
      @Override
      public @Nullable Double getRowCount() {
        long rows = source.statistics().rowCount();
        return rows < 0 ? null : (double) rows;
      }
    };
  }
}
