package dev.fletch.source;

import dev.fletch.expression.Expression;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a scan must return.
 *
 * @param columns the distinct columns to return; none when only rows are counted
 * @param conjuncts conditions that the source accepted, on any of its columns, in written order
 * @param hints conditions that later operators enforce anyway, to use or ignore; none can fail
 * @param limit how many rows are wanted at most; returning more is no error
 * @param positions the only rows to consider, or null for all
 * @param members for struct columns of which only some fields are used, the paths of those fields;
 *     the source may leave the others null
 * @param metrics where the source counts its work
 */
public record ScanRequest(
    List<String> columns,
    List<Expression> conjuncts,
    List<Expression> hints,
    long limit,
    @Nullable RowPositions positions,
    Map<String, Set<List<String>>> members,
    ScanMetrics metrics) {
  /** A column that can be asked for: each row's position in the table, from 0. */
  public static final Field POSITION = new Field("$position", DataType.BIGINT, false);

  public static final long NO_LIMIT = Long.MAX_VALUE;

  public ScanRequest {
    columns = List.copyOf(columns);
    conjuncts = List.copyOf(conjuncts);
    hints = List.copyOf(hints);
    members = Map.copyOf(members);
  }

  /** Every row of these columns. */
  public static ScanRequest of(List<String> columns) {
    return new ScanRequest(
        columns, List.of(), List.of(), NO_LIMIT, null, Map.of(), new ScanMetrics());
  }

  /** The schema of the batches, given the source's. */
  public Schema outputSchema(Schema table) {
    List<Field> fields = new ArrayList<>();
    for (String name : columns) {
      fields.add(isPosition(name, table) ? POSITION : table.field(name));
    }
    return new Schema(fields);
  }

  /** Whether a requested name means {@link #POSITION}. */
  public static boolean isPosition(String name, Schema table) {
    return name.equals(POSITION.name()) && !table.contains(name);
  }

  public ScanRequest withColumns(List<String> others) {
    return new ScanRequest(others, conjuncts, hints, limit, positions, members, metrics);
  }

  public ScanRequest withConjuncts(List<Expression> others) {
    return new ScanRequest(columns, others, hints, limit, positions, members, metrics);
  }

  public ScanRequest withHints(List<Expression> others) {
    return new ScanRequest(columns, conjuncts, others, limit, positions, members, metrics);
  }

  public ScanRequest withLimit(long rows) {
    return new ScanRequest(columns, conjuncts, hints, rows, positions, members, metrics);
  }

  public ScanRequest withPositions(@Nullable RowPositions others) {
    return new ScanRequest(columns, conjuncts, hints, limit, others, members, metrics);
  }

  public ScanRequest withMembers(Map<String, Set<List<String>>> others) {
    return new ScanRequest(columns, conjuncts, hints, limit, positions, others, metrics);
  }

  public ScanRequest withMetrics(ScanMetrics others) {
    return new ScanRequest(columns, conjuncts, hints, limit, positions, members, others);
  }
}
