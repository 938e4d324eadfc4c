package dev.fletch.calcite.direct;

import dev.fletch.calcite.function.LiteralValues;
import dev.fletch.calcite.translate.Logic;
import dev.fletch.cast.Casts;
import dev.fletch.expression.And;
import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Expressions;
import dev.fletch.expression.FieldRef;
import dev.fletch.expression.IsNull;
import dev.fletch.expression.Like;
import dev.fletch.expression.Literal;
import dev.fletch.expression.Not;
import dev.fletch.expression.Or;
import dev.fletch.expression.Relation;
import dev.fletch.store.table.Names;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Schema;
import dev.fletch.type.TypeKind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gives a written condition the columns of a table, and values of their types. */
record ConditionBinder(Schema schema, ZoneId zone) {
  /** The column that a name means. */
  Field field(String name) {
    List<Field> found = Names.matching(name, schema.fields(), Field::name);
    Declined.unless(found.size() == 1 && found.get(0).type().kind() != TypeKind.UNSUPPORTED);
    return found.get(0);
  }

  Expression bind(Expression test) {
    if (test instanceof Comparison comparison) {
      return comparison.left() instanceof Literal
          ? compare(comparison.relation().mirrored(), comparison.right(), comparison.left())
          : compare(comparison.relation(), comparison.left(), comparison.right());
    } else if (test instanceof Not not) {
      return Logic.not(bind(not.operand()));
    } else if (test instanceof IsNull isNull) {
      return new IsNull(new FieldRef(column(isNull.operand()).name()));
    } else if (test instanceof Like like) {
      return new Like(column(like.operand(), TypeKind.TEXT), like.pattern());
    } else if (test instanceof And || test instanceof Or) {
      return connect(test);
    }
    return column(test, TypeKind.BOOLEAN);
  }

  private Expression connect(Expression test) {
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : test.operands()) {
      operands.add(bind(operand));
    }
    if (test instanceof And) {
      return Logic.and(operands);
    }
    // The planner moves what all alternatives have in common out of them.
    List<Expression> common = new ArrayList<>(Expressions.conjuncts(operands.get(0)));
    for (Expression operand : operands) {
      common.retainAll(Expressions.conjuncts(operand));
    }
    Declined.unless(common.isEmpty());
    return Logic.or(operands);
  }

  private Expression compare(Relation relation, Expression left, Expression right) {
    Field column = column(left);
    Expression other;
    DataType otherType;
    if (right instanceof Literal written) {
      Literal value =
          Objects.requireNonNullElse(LiteralValues.toward(written, column.type(), zone), written);
      Declined.unless(value.value() != null);
      other = value;
      otherType = value.type();
    } else {
      other = new FieldRef(column(right).name());
      otherType = column(right).type();
    }
    Declined.unless(
        Casts.commonType(column.type(), otherType).isPresent()
            && hasZone(column.type()) == hasZone(otherType));
    return new Comparison(relation, new FieldRef(column.name()), other);
  }

  private FieldRef column(Expression name, TypeKind kind) {
    Field column = column(name);
    Declined.unless(column.type().kind() == kind);
    return new FieldRef(column.name());
  }

  private Field column(Expression name) {
    Declined.unless(name instanceof FieldRef);
    Field column = field(((FieldRef) name).name());
    Declined.unless(!column.type().isNested() && column.type().kind() != TypeKind.NULL);
    return column;
  }

  private static boolean hasZone(DataType type) {
    return type.kind() == TypeKind.TIMESTAMP_TZ;
  }
}
