package dev.fletch.calcite.compile;

import com.google.common.collect.ImmutableSet;
import dev.fletch.calcite.function.Constants;
import dev.fletch.calcite.function.MemberOperator;
import dev.fletch.calcite.function.RexValues;
import dev.fletch.calcite.function.ScalarOperator;
import dev.fletch.calcite.parser.SqlText;
import dev.fletch.calcite.table.SourceTable;
import dev.fletch.calcite.validate.NameMatcher;
import dev.fletch.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.runtime.PairList;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Converts a query of one table that only filters, computes and limits, without Calcite's validator
 * and converter. Until the JIT has compiled those, they take longer than such a scan does. The
 * operators check their own operands, so the outcome is the same; any doubt is left to Calcite.
 */
final class PlainSelect {
  private final SqlSelect select;
  private final String alias;
  private final Source source;
  private final RelNode scan;

  private PlainSelect(SqlSelect select, String alias, Source source, RelNode scan) {
    this.select = select;
    this.alias = alias;
    this.source = source;
    this.scan = scan;
  }

  /** The converted query, or null if it is not that plain. */
  static @Nullable RelRoot convert(
      SqlNode query, CalciteTables tables, SqlText text, RelOptCluster cluster) {
    if (!(query instanceof SqlSelect select)
        || select.isDistinct()
        || select.getGroup() != null
        || select.getHaving() != null
        || select.getQualify() != null
        || select.getOrderList() != null
        || !select.getWindowList().isEmpty()
        || !(select.getFrom() instanceof SqlCall from
            && from.getKind() == SqlKind.AS
            && from.operandCount() == 2)
        || !(from.operand(0) instanceof SqlIdentifier path)) {
      return null;
    }
    RelOptTable table = tables.getTable(path.names);
    SourceTable stored = table == null ? null : table.unwrap(SourceTable.class);
    if (table == null || stored == null) {
      return null;
    }
    RelNode scan = new LogicalTableScan(cluster, cluster.traitSet(), List.of(), table);
    return new PlainSelect(select, SqlValidatorUtil.alias(from, 0), stored.source(), scan)
        .convert(text);
  }

  private @Nullable RelRoot convert(SqlText text) {
    SqlNode where = select.getWhere();
    if ((where != null && !isPlain(where))
        || !select.getSelectList().stream().allMatch(this::isPlainItem)) {
      return null;
    }
    RelOptCluster cluster = scan.getCluster();
    RelNode rel = scan;
    if (where != null) {
      RexNode condition = convert(where);
      if (!SqlTypeUtil.isBoolean(condition.getType())) {
        return null;
      }
      rel = new LogicalFilter(cluster, cluster.traitSet(), rel, condition, ImmutableSet.of());
    }
    List<RexNode> columns = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (SqlNode item : select.getSelectList()) {
      add(item, text, columns, labels);
    }
    RelDataType type =
        RexUtil.createStructType(
            cluster.getTypeFactory(), columns, labels, SqlValidatorUtil.EXPR_SUGGESTER);
    if (!RexUtil.isIdentity(columns, rel.getRowType())) {
      rel =
          new LogicalProject(cluster, cluster.traitSet(), List.of(), rel, columns, type, Set.of());
    }
    if (select.getOffset() != null || select.getFetch() != null) {
      rel =
          LogicalSort.create(
              rel, RelCollations.EMPTY, count(select.getOffset()), count(select.getFetch()));
    }
    PairList<Integer, String> fields = PairList.of();
    labels.forEach(label -> fields.add(fields.size(), label));
    return new RelRoot(rel, type, SqlKind.SELECT, fields, RelCollations.EMPTY, List.of());
  }

  private void add(SqlNode item, SqlText text, List<RexNode> columns, List<String> labels) {
    if (item instanceof SqlIdentifier name && name.isStar()) {
      for (RelDataTypeField field : scan.getRowType().getFieldList()) {
        if (!source.hiddenColumns().contains(field.getName())) {
          columns.add(new RexInputRef(field.getIndex(), field.getType()));
          labels.add(field.getName());
        }
      }
      return;
    }
    columns.add(convert(SqlUtil.stripAs(item)));
    if (item instanceof SqlIdentifier name) {
      labels.add(Objects.requireNonNull(column(name)).getName());
    } else {
      labels.add(
          item.getKind() == SqlKind.AS
              ? SqlValidatorUtil.alias(item, 0)
              : text.selectItemAt(item.getParserPosition()));
    }
  }

  private boolean isPlainItem(SqlNode item) {
    if (item instanceof SqlIdentifier name && name.isStar()) {
      return name.names.size() == 1;
    }
    boolean labelledByField =
        item instanceof SqlCall call && call.getOperator() instanceof MemberOperator;
    return !labelledByField && isPlain(SqlUtil.stripAs(item));
  }

  private boolean isPlain(SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      return column(name) != null;
    } else if (node instanceof SqlCall call) {
      if (!(call.getOperator() instanceof ScalarOperator) || call.getFunctionQuantifier() != null) {
        return false;
      }
      for (SqlNode operand : call.getOperandList()) {
        if (!isPlain(operand)) {
          return false;
        }
      }
      return true;
    }
    return Constants.valueOf(node) != null;
  }

  private @Nullable RelDataTypeField column(SqlIdentifier name) {
    boolean ours = name.isSimple() || (!name.isStar() && name.names.get(0).equalsIgnoreCase(alias));
    return ours ? NameMatcher.INSTANCE.field(scan.getRowType(), Util.last(name.names)) : null;
  }

  private RexNode convert(SqlNode node) {
    RexBuilder builder = scan.getCluster().getRexBuilder();
    if (node instanceof SqlIdentifier name) {
      RelDataTypeField field = Objects.requireNonNull(column(name));
      return new RexInputRef(field.getIndex(), field.getType());
    } else if (node instanceof SqlCall call) {
      return ((ScalarOperator) call.getOperator()).convert(call, builder, this::convert);
    }
    return RexValues.toRex(builder, Objects.requireNonNull(Constants.valueOf(node)));
  }

  private @Nullable RexNode count(@Nullable SqlNode literal) {
    return literal == null ? null : convert(literal);
  }
}
