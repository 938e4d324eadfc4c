package dev.fletch.calcite.types;

import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** The type of a column that Fletch cannot read, under the name that its file gives it. */
final class UnsupportedType extends RelDataTypeImpl {
  private final String name;

  UnsupportedType(String name) {
    this.name = name;
    computeDigest();
  }

  String name() {
    return name;
  }

  @Override
  public SqlTypeName getSqlTypeName() {
    return SqlTypeName.OTHER;
  }

  @Override
  public boolean isNullable() {
    return true;
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append("UNSUPPORTED(").append(name).append(')');
  }
}
