package dev.fletch.format.arrow;

import dev.fletch.interop.ArrowTypes;
import dev.fletch.interop.MalformedArrayException;
import dev.fletch.type.DataType;
import dev.fletch.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** Turns a file's schema into fields. Arrow's own schema class would load a JSON library first. */
final class SchemaReader {
  private static final int DEEPEST = 64;
  private static final int MOST_FIELDS = 100_000;

  private int fieldCount;

  private SchemaReader() {}

  static List<Field> fields(org.apache.arrow.flatbuf.Schema schema) {
    SchemaReader reader = new SchemaReader();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < schema.fieldsLength(); i++) {
      fields.add(reader.field(schema.fields(i), 1));
    }
    return List.copyOf(fields);
  }

  /** The table's schema. Blank and repeated names, which Arrow allows, are made distinct. */
  static Schema schema(List<Field> fields) {
    Set<String> given = fields.stream().map(ArrowTypes::nameOf).collect(Collectors.toSet());
    Set<String> taken = new HashSet<>();
    List<dev.fletch.type.Field> columns = new ArrayList<>();
    for (Field field : fields) {
      String own = ArrowTypes.nameOf(field);
      String base = own.isEmpty() ? "column" + (columns.size() + 1) : own;
      String name = base;
      for (int copy = 2;
          taken.contains(name) || (!name.equals(own) && given.contains(name));
          copy++) {
        name = base + "_" + copy;
      }
      taken.add(name);
      DataType type = ArrowTypes.fromArrow(field);
      columns.add(new dev.fletch.type.Field(name, type, field.isNullable() || hidesNulls(field)));
    }
    return new Schema(columns);
  }

  /** Nulls in a dictionary or among the values of runs are not the field's own. */
  private static boolean hidesNulls(Field field) {
    return field.getDictionary() != null || !ArrayReader.hasValidity(field.getType());
  }

  /** A damaged schema can refer to itself, or claim a list of any length. */
  private Field field(org.apache.arrow.flatbuf.Field field, int depth) {
    if (depth > DEEPEST || ++fieldCount > MOST_FIELDS) {
      throw new MalformedArrayException(
          "its schema is deeper than "
              + DEEPEST
              + " levels, or has over "
              + MOST_FIELDS
              + " fields");
    }
    if (field.typeType() == Type.Union) {
      Objects.checkIndex(((Union) field.type(new Union())).typeIdsLength(), MOST_FIELDS);
    }
    List<Field> children = new ArrayList<>();
    for (int i = 0; i < field.childrenLength(); i++) {
      children.add(field(field.children(i), depth + 1));
    }
    Map<String, String> metadata = new HashMap<>();
    for (int i = 0; i < field.customMetadataLength(); i++) {
      KeyValue entry = field.customMetadata(i);
      metadata.put(Objects.toString(entry.key(), ""), Objects.toString(entry.value(), ""));
    }
    return new Field(
        field.name(),
        new FieldType(field.nullable(), type(field), encoding(field), metadata),
        children);
  }

  /** Arrow's own conversion refuses decimals of 32 and 64 bits. */
  private static ArrowType type(org.apache.arrow.flatbuf.Field field) {
    if (field.typeType() != Type.Decimal) {
      return ArrowType.getTypeForField(field);
    }
    Decimal decimal = (Decimal) field.type(new Decimal());
    return new ArrowType.Decimal(decimal.precision(), decimal.scale(), decimal.bitWidth());
  }

  private static @Nullable DictionaryEncoding encoding(org.apache.arrow.flatbuf.Field field) {
    if (field.dictionary() == null) {
      return null;
    }
    Int index = field.dictionary().indexType();
    return new DictionaryEncoding(
        field.dictionary().id(),
        field.dictionary().isOrdered(),
        index == null ? null : new ArrowType.Int(index.bitWidth(), index.isSigned()));
  }
}
