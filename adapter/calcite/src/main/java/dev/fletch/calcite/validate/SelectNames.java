package dev.fletch.calcite.validate;

import dev.fletch.calcite.function.MemberOperator;
import dev.fletch.calcite.function.SqlErrors;
import dev.fletch.calcite.types.Types;
import dev.fletch.error.ErrorCode;
import dev.fletch.store.table.Names;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;

/** Settles the names in one SELECT, once its FROM clause is known and before Calcite reads them. */
final class SelectNames {
  private final Validator validator;
  private final SqlSelect select;
  private final SqlValidatorScope scope;
  private final List<FromColumns.Column> columns;

  private record Item(SqlNode expression, String label) {}

  SelectNames(Validator validator, SqlSelect select, List<FromColumns.Column> columns) {
    this.validator = validator;
    this.select = select;
    this.scope = validator.getWhereScope(select);
    this.columns = columns;
  }

  void settle() {
    List<Item> items = new ArrayList<>();
    for (SqlNode written : select.getSelectList()) {
      if (written instanceof SqlIdentifier name && name.isStar()) {
        expand(name, items);
      } else {
        items.add(new Item(qualifyMerged(SqlUtil.stripAs(written), columns), label(written)));
      }
    }
    SqlNodeList selectList = select.getSelectList();
    selectList.clear();
    Set<String> taken = new HashSet<>();
    for (Item item : items) {
      String name = validator.distinctName(item.label, taken);
      boolean named =
          item.expression instanceof SqlIdentifier column && Util.last(column.names).equals(name);
      selectList.add(named ? item.expression : SqlValidatorUtil.addAlias(item.expression, name));
    }
    if (select.getWhere() != null) {
      select.setWhere(qualifyMerged(select.getWhere(), columns));
    }
    if (select.getHaving() != null) {
      select.setHaving(qualifyMerged(select.getHaving(), columns));
    }
    if (select.getQualify() != null) {
      select.setQualify(qualifyMerged(select.getQualify(), columns));
    }
    if (select.getGroup() != null) {
      qualifyMerged(select.getGroup(), columns);
    }
    qualifyMerged(select.getWindowList(), columns);
    SqlNodeList order = select.getOrderList();
    for (int i = 0; order != null && i < order.size(); i++) {
      order.set(i, sortKey(order.get(i), items));
    }
  }

  /**
   * Replaces the bare names of merged columns, which Calcite would find on both sides of the join.
   */
  static SqlNode qualifyMerged(SqlNode node, List<FromColumns.Column> columns) {
    for (FromColumns.Column column : columns) {
      if (column.merged()) {
        return qualify(node, columns, true);
      }
    }
    return node;
  }

  private void expand(SqlIdentifier star, List<Item> items) {
    List<FromColumns.Column> all =
        star.names.size() == 1
            ? columns
            : star.names.size() == 2 ? FromColumns.ofItem(star.names.get(0), scope) : List.of();
    if (select.getFrom() == null) {
      throw SqlErrors.at(star, ErrorCode.INVALID_QUERY, "SELECT * needs a FROM clause");
    } else if (all.isEmpty() && star.names.size() > 1) {
      throw SqlErrors.at(
          star,
          ErrorCode.UNKNOWN_TABLE,
          "FROM has no table '" + String.join(".", Util.skipLast(star.names)) + "'");
    }
    for (FromColumns.Column column : all) {
      if (!column.hidden()) {
        items.add(new Item(column.node(star.getParserPosition()), column.name()));
      }
    }
    if (items.isEmpty()) {
      throw SqlErrors.at(star, ErrorCode.INVALID_QUERY, "The table has no columns");
    }
  }

  /**
   * The alias, or the column's or field's own spelling, or else the expression as it was written.
   */
  private String label(SqlNode item) {
    if (item.getKind() == SqlKind.AS) {
      return SqlValidatorUtil.alias(item, 0);
    } else if (item instanceof SqlIdentifier name) {
      String written = Util.last(name.names);
      List<FromColumns.Column> found =
          Names.matching(
              written,
              name.isSimple() ? columns : FromColumns.ofItem(name.names.get(0), scope),
              FromColumns.Column::name);
      return found.size() == 1 ? found.get(0).name() : written;
    } else if (item instanceof SqlCall call
        && call.getOperator() instanceof MemberOperator
        && !call.operand(0).isA(SqlKind.QUERY)) {
      DataType struct =
          Types.toDataType(validator.deriveType(scope, qualifyMerged(call.operand(0), columns)));
      String written = call.<SqlLiteral>operand(1).getValueAs(String.class);
      List<Field> found = Names.matching(written, struct.children(), Field::name);
      return found.size() == 1 ? found.get(0).name() : written;
    }
    return validator.textOf(item);
  }

  /** A bare name means a label first. Within an expression it means a column of FROM first. */
  private SqlNode sortKey(SqlNode key, List<Item> items) {
    if (key.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
      ((SqlCall) key).setOperand(0, sortKey(((SqlCall) key).operand(0), items));
      return key;
    }
    List<Item> found =
        key instanceof SqlIdentifier name && name.isSimple()
            ? Names.matching(name.getSimple(), items, Item::label)
            : List.of();
    if (found.isEmpty()) {
      return qualify(key, columns, false);
    }
    SqlNode first = qualify(found.get(0).expression, columns, false);
    for (Item other : Util.skip(found)) {
      if (!qualify(other.expression, columns, false).equalsDeep(first, Litmus.IGNORE)) {
        throw SqlErrors.at(
            key,
            ErrorCode.AMBIGUOUS_NAME,
            "Column '" + key + "' is ambiguous; write its table's name before it");
      }
    }
    return SqlLiteral.createExactNumeric(
        Integer.toString(items.indexOf(found.get(0)) + 1), key.getParserPosition());
  }

  /** Gives each bare name of a column its table, in place and not within subqueries. */
  private static SqlNode qualify(
      SqlNode node, List<FromColumns.Column> columns, boolean onlyMerged) {
    if (node instanceof SqlIdentifier name && name.isSimple()) {
      List<FromColumns.Column> found =
          Names.matching(name.getSimple(), columns, FromColumns.Column::name);
      return found.size() == 1 && (!onlyMerged || found.get(0).merged())
          ? found.get(0).node(name.getParserPosition())
          : name;
    } else if (node instanceof SqlNodeList list) {
      for (int i = 0; i < list.size(); i++) {
        list.set(i, qualify(list.get(i), columns, onlyMerged));
      }
    } else if (node instanceof SqlWindow window) {
      qualify(window.getPartitionList(), columns, onlyMerged);
      qualify(window.getOrderList(), columns, onlyMerged);
    } else if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
      for (int i = 0; i < call.operandCount(); i++) {
        SqlNode operand = call.operand(i);
        boolean windowName = call.getKind() == SqlKind.OVER && operand instanceof SqlIdentifier;
        SqlNode qualified = windowName ? operand : qualify(operand, columns, onlyMerged);
        if (qualified != operand) {
          call.setOperand(i, qualified);
        }
      }
    }
    return node;
  }
}
