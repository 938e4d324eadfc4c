package dev.fletch.store.union;

import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the type to parse text files as, where the types detected in them do not widen. */
final class Reconciler {
  private final boolean markup;
  private boolean fellBackToText;

  /** In markup, an element may repeat or have attributes in one file and not in another. */
  Reconciler(boolean markup) {
    this.markup = markup;
  }

  DataType common(DataType left, DataType right) {
    return Widening.common(left, right).orElseGet(() -> settle(left, right));
  }

  /** Whether some part of a type has become text for want of a better one. */
  boolean fellBackToText() {
    return fellBackToText;
  }

  private DataType settle(DataType left, DataType right) {
    if (left.isNumeric() && right.isNumeric() && (left.isFloating() || right.isFloating())) {
      return DataType.DOUBLE;
    } else if (readAs(TypeKind.LIST, left, right)) {
      return DataType.list(common(item(left), item(right)));
    } else if (readAs(TypeKind.STRUCT, left, right)) {
      Map<String, DataType> types = new LinkedHashMap<>();
      members(left).forEach(member -> types.put(member.name(), member.type()));
      members(right).forEach(member -> types.merge(member.name(), member.type(), this::common));
      List<Field> fields = new ArrayList<>();
      types.forEach((name, type) -> fields.add(new Field(name, type)));
      return DataType.struct(fields);
    }
    fellBackToText = true;
    return DataType.TEXT;
  }

  private boolean readAs(TypeKind kind, DataType left, DataType right) {
    return markup
        ? left.kind() == kind || right.kind() == kind
        : left.kind() == kind && right.kind() == kind;
  }

  private static DataType item(DataType type) {
    return type.kind() == TypeKind.LIST ? type.element() : type;
  }

  private static List<Field> members(DataType type) {
    return type.kind() == TypeKind.STRUCT ? type.children() : List.of(new Field("value", type));
  }
}
