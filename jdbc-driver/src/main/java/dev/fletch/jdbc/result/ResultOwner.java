package dev.fletch.jdbc.result;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What a result set needs of the statement or connection that made it. */
public interface ResultOwner {
  /** The statement, or null for a result of {@code DatabaseMetaData}. */
  @Nullable Statement statement();

  /** Called once, when the result closes. */
  void resultClosed(FletchResultSet result) throws SQLException;
}
