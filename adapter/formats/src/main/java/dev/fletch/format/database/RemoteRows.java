package dev.fletch.format.database;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchReader;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.type.Schema;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** Streams the result of one query on a database. */
final class RemoteRows implements BatchReader {
  private static final int FETCH_ROWS = 2048;

  /** Long values end a batch early. */
  private static final long BATCH_BYTES = 8 << 20;

  private final Database database;
  private final RemoteQuery query;
  private final QueryContext context;
  private final Schema schema;
  private final Link link;
  private final BufferAllocator allocator;
  private @Nullable ResultSet rows;
  private boolean ended;

  RemoteRows(Database database, RemoteQuery query, QueryContext context) {
    this.database = database;
    this.query = query;
    this.context = context;
    this.schema = new Schema(query.columns().stream().map(RemoteColumn::field).toList());
    this.allocator = new RootAllocator();
    this.link = new Link(database, context);
  }

  @Override
  public @Nullable Batch next() {
    if (ended) {
      return null;
    }
    try {
      if (rows == null) {
        rows = execute();
      }
      return read(rows);
    } catch (SQLException | IOException e) {
      context.checkCancelled();
      throw database.failure("read " + query.table() + " from", e);
    }
  }

  private ResultSet execute() throws SQLException {
    // Some drivers refuse to change this on an open connection.
    if (query.dialect().isKnown()) {
      link.connection().setReadOnly(true);
    }
    PreparedStatement statement = link.prepare(query.select().sql());
    statement.setFetchSize(query.limit() == 0 ? FETCH_ROWS : Math.min(FETCH_ROWS, query.limit()));
    statement.setMaxRows(query.limit());
    int index = 0;
    for (Object parameter : query.select().parameters()) {
      statement.setObject(++index, parameter);
    }
    ResultSet result = statement.executeQuery();
    if (!query.columns().isEmpty()
        && !RemoteColumn.all(result.getMetaData(), query.dialect()).equals(query.columns())) {
      throw new FletchException(
          ErrorCode.FILE_CHANGED,
          "The columns of " + query.table() + " have changed; run the query again");
    }
    return result;
  }

  private Batch read(ResultSet result) throws SQLException, IOException {
    List<ColumnReader> readers = new ArrayList<>();
    try {
      for (RemoteColumn column : query.columns()) {
        readers.add(
            ArrowColumnReader.isExactFor(column)
                ? new ArrowColumnReader(column, readers.size() + 1, allocator, context)
                : new ValueColumnReader(query.table(), column, readers.size() + 1, context));
      }
      int count = 0;
      long bytes = 0;
      while (count < context.tuning().batchRows() && bytes < BATCH_BYTES && !ended) {
        ended = !result.next();
        if (!ended) {
          count++;
          bytes = 0;
          for (ColumnReader reader : readers) {
            reader.read(result);
            bytes += reader.variableBytes();
          }
        }
      }
      return new Batch(
          schema, count, readers.stream().map(ColumnReader::finish).toList(), context.memory());
    } finally {
      readers.forEach(ColumnReader::close);
    }
  }

  @Override
  public void close() {
    try (allocator) {
      link.close();
    }
  }
}
