package dev.fletch.spark.plan;

import dev.fletch.expression.Comparison;
import dev.fletch.expression.Expression;
import dev.fletch.expression.Expressions;
import dev.fletch.expression.InList;
import dev.fletch.expression.Like;
import dev.fletch.source.ScanRequest;
import dev.fletch.spark.read.Question;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;

/** Gathers the columns, filters and limit that Spark offers. */
final class FletchScanBuilder
    implements SupportsPushDownV2Filters, SupportsPushDownRequiredColumns, SupportsPushDownLimit {
  private final FletchTable table;
  private final List<Predicate> pushed = new ArrayList<>();
  private final List<Expression> conjuncts = new ArrayList<>();
  private List<String> columns;
  private long limit = ScanRequest.NO_LIMIT;

  FletchScanBuilder(FletchTable table) {
    this.table = table;
    this.columns = List.of(table.visible().fieldNames());
  }

  @Override
  public Predicate[] pushPredicates(Predicate[] predicates) {
    Predicates translator = new Predicates(table.allColumns());
    List<Predicate> left = new ArrayList<>();
    for (Predicate predicate : predicates) {
      Optional<Expression> condition = translator.translate(predicate);
      condition.map(Expressions::conjuncts).ifPresent(conjuncts::addAll);
      (condition.isPresent() ? pushed : left).add(predicate);
    }
    return left.toArray(Predicate[]::new);
  }

  @Override
  public Predicate[] pushedPredicates() {
    return pushed.toArray(Predicate[]::new);
  }

  /** A struct is read whole, and Spark picks its fields. */
  @Override
  public void pruneColumns(StructType required) {
    columns = List.of(required.fieldNames());
  }

  @Override
  public boolean pushLimit(int rows) {
    limit = rows;
    return true;
  }

  @Override
  public Scan build() {
    return new FletchScan(table, Question.of(table.allColumns(), columns, withoutImplied(), limit));
  }

  /** Spark adds IS NOT NULL for each column that it compares, which would cost a pass over it. */
  private List<Expression> withoutImplied() {
    Set<Expression> implied = new HashSet<>();
    for (Expression conjunct : conjuncts) {
      if (conjunct instanceof InList
          || conjunct instanceof Like
          || (conjunct instanceof Comparison comparison
              && comparison.relation() != dev.fletch.expression.Relation.NOT_DISTINCT)) {
        conjunct.operands().forEach(operand -> implied.add(operand.isValid()));
      }
    }
    return conjuncts.stream().filter(conjunct -> !implied.contains(conjunct)).toList();
  }
}
