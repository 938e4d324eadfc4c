package dev.fletch.spark;

import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.jdbc.JdbcDialect;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import scala.Option;

/** Gives Spark's JDBC source the types and values that the data source gives. */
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

  /** Spark would take the wall clock in UTC, and the driver gives it in the JVM's zone. */
  @Override
  public LocalDateTime convertJavaTimestampToTimestampNTZ(Timestamp timestamp) {
    return timestamp.toLocalDateTime();
  }

  /** The driver gives the instant itself, which Spark would move between calendars if it is old. */
  @Override
  public Timestamp convertJavaTimestampToTimestamp(Timestamp timestamp) {
    return DateTimeUtils.toJavaTimestamp(DateTimeUtils.instantToMicros(timestamp.toInstant()));
  }

  @Override
  public Option<String> compileExpression(Expression expression) {
    return Option.apply(SqlConditions.of(expression).orElse(null));
  }

  @Override
  public boolean supportsLimit() {
    return true;
  }
}
