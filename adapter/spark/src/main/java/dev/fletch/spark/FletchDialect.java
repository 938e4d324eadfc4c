package dev.fletch.spark;

import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import org.apache.spark.sql.jdbc.JdbcDialect;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import scala.Option;

/**
 * Gives Spark's JDBC source the types that the data source gives, and literals that Fletch reads.
 */
public final class FletchDialect extends JdbcDialect {
  private static final long serialVersionUID = 1L;

  @Override
  public boolean canHandle(String url) {
    return url.startsWith("jdbc:fletch:");
  }

  @Override
  public Option<DataType> getCatalystType(
      int sqlType, String typeName, int size, MetadataBuilder metadata) {
    return Option.apply(
        switch (sqlType) {
          case Types.TINYINT -> DataTypes.ByteType;
          case Types.SMALLINT -> DataTypes.ShortType;
          case Types.REAL -> DataTypes.FloatType;
          case Types.TIMESTAMP -> DataTypes.TimestampNTZType;
          case Types.TIMESTAMP_WITH_TIMEZONE -> DataTypes.TimestampType;
          case Types.TIME, Types.NULL, Types.OTHER -> DataTypes.StringType;
          default -> null;
        });
  }

  /**
   * Spark would write an instant as a wall-clock time, which the connection reads in its own zone.
   */
  @Override
  public Object compileValue(Object value) {
    Object moment = value instanceof Timestamp timestamp ? timestamp.toInstant() : value;
    return moment instanceof Instant
        ? "CAST('" + moment + "' AS TIMESTAMP WITH TIME ZONE)"
        : super.compileValue(value);
  }

  @Override
  public boolean supportsLimit() {
    return true;
  }
}
