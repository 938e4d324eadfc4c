package dev.fletch.calcite.function;

import dev.fletch.type.DataType;
import dev.fletch.type.TypeKind;
import java.util.function.Consumer;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A {@code ?} whose value is not known yet. It is checked as a null, which fits anywhere, and notes
 * the type that its place asks for. Each execution compiles the statement with the values in place.
 */
public final class Placeholder extends SqlLiteral {
  private final Consumer<DataType> inferred;

  public Placeholder(SqlParserPos position, Consumer<DataType> inferred) {
    super(null, SqlTypeName.NULL, position);
    this.inferred = inferred;
  }

  /** Notes the type that a node should have, if the node is a placeholder. */
  public static void expect(SqlNode node, DataType type) {
    if (node instanceof Placeholder placeholder && type.kind() != TypeKind.NULL) {
      placeholder.inferred.accept(type);
    }
  }

  @Override
  public SqlLiteral clone(SqlParserPos position) {
    return new Placeholder(position, inferred);
  }
}
