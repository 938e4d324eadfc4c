package dev.fletch.calcite.types;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/** Makes types whose text is Unicode, of any length and never padded. It holds no state. */
public final class FletchTypeFactory extends JavaTypeFactoryImpl {
  public static final FletchTypeFactory INSTANCE = new FletchTypeFactory();

  private FletchTypeFactory() {
    super(FletchTypeSystem.INSTANCE);
  }

  @Override
  public Charset getDefaultCharset() {
    return StandardCharsets.UTF_8;
  }

  @Override
  public RelDataType createSqlType(SqlTypeName name, int precision) {
    return name == SqlTypeName.CHAR || name == SqlTypeName.VARCHAR
        ? super.createSqlType(SqlTypeName.VARCHAR, RelDataType.PRECISION_NOT_SPECIFIED)
        : super.createSqlType(name, precision);
  }
}
