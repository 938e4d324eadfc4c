package dev.fletch.format.parquet.schema;

import dev.fletch.format.parquet.metadata.ThriftStruct;

/**
 * The logical type of a schema element, from the current field or the deprecated one.
 *
 * @param size the bits of an integer, the digits of a decimal, or those of a second's fraction
 * @param flag whether an integer is signed, or a timestamp is an instant
 */
record Annotation(Kind kind, int size, int scale, boolean flag) {
  enum Kind {
    NONE,
    TEXT,
    MAP,
    LIST,
    DECIMAL,
    DATE,
    TIME,
    TIMESTAMP,
    INTEGER,
    NULL,
    UUID,
    HALF_FLOAT,
    INTERVAL,
    VARIANT,
    /** Read as the physical type, with no known order: BSON, geometries and future types. */
    OPAQUE
  }

  static Annotation of(ThriftStruct element) {
    Annotation current = element.has(10) ? current(element.struct(10)) : plain(Kind.NONE);
    boolean known = current.kind != Kind.NONE && current.kind != Kind.OPAQUE;
    return known || !element.has(6) ? current : deprecated(element);
  }

  private static Annotation current(ThriftStruct union) {
    ThriftStruct detail = union.struct(union.choice());
    return switch (union.choice()) {
      case 1, 4, 12 -> plain(Kind.TEXT);
      case 2 -> plain(Kind.MAP);
      case 3 -> plain(Kind.LIST);
      case 5 -> new Annotation(Kind.DECIMAL, detail.integer(2, 0), detail.integer(1, 0), false);
      case 6 -> plain(Kind.DATE);
      case 7 -> sized(Kind.TIME, 3 * detail.struct(2).choice(), false);
      case 8 -> sized(Kind.TIMESTAMP, 3 * detail.struct(2).choice(), detail.flag(1, false));
      case 10 -> sized(Kind.INTEGER, detail.integer(1, 0), detail.flag(2, true));
      case 11 -> plain(Kind.NULL);
      case 14 -> plain(Kind.UUID);
      case 15 -> plain(Kind.HALF_FLOAT);
      case 16 -> plain(Kind.VARIANT);
      default -> plain(Kind.OPAQUE);
    };
  }

  private static Annotation deprecated(ThriftStruct element) {
    int number = element.integer(6, -1);
    return switch (number) {
      case 0, 4, 19 -> plain(Kind.TEXT);
      case 1, 2 -> plain(Kind.MAP);
      case 3 -> plain(Kind.LIST);
      case 5 -> new Annotation(Kind.DECIMAL, element.integer(8, 0), element.integer(7, 0), false);
      case 6 -> plain(Kind.DATE);
      case 7, 8 -> sized(Kind.TIME, number == 7 ? 3 : 6, false);
      case 9, 10 -> sized(Kind.TIMESTAMP, number == 9 ? 3 : 6, true);
      case 11, 12, 13, 14 -> sized(Kind.INTEGER, Byte.SIZE << (number - 11), false);
      case 15, 16, 17, 18 -> sized(Kind.INTEGER, Byte.SIZE << (number - 15), true);
      case 21 -> plain(Kind.INTERVAL);
      default -> plain(Kind.OPAQUE);
    };
  }

  private static Annotation plain(Kind kind) {
    return sized(kind, 0, false);
  }

  private static Annotation sized(Kind kind, int size, boolean flag) {
    return new Annotation(kind, size, 0, flag);
  }
}
