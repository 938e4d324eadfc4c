package dev.fletch.operator.simple;

import dev.fletch.batch.Batch;
import dev.fletch.batch.BatchBuilder;
import dev.fletch.batch.BatchReader;
import dev.fletch.column.FixedBuilder;
import dev.fletch.error.ArgumentException;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.TypeMismatchException;
import dev.fletch.execution.QueryContext;
import dev.fletch.execution.Split;
import dev.fletch.execution.SplitStream;
import dev.fletch.expression.Expression;
import dev.fletch.operator.Operator;
import dev.fletch.operator.key.Words;
import dev.fletch.operator.stream.Splits;
import dev.fletch.type.DataType;
import dev.fletch.type.Field;
import dev.fletch.type.Layout;
import dev.fletch.type.Schema;
import dev.fletch.type.TypeKind;
import dev.fletch.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The values from a start to a stop, both included, a step apart. A null among the three gives no
 * rows. As in PostgreSQL, months are added step by step, so 31 January leads to 28 March.
 */
public final class SeriesOperator implements Operator {
  private static final int BATCHES_PER_SPLIT = 8;

  private final Schema schema;
  private final DataType type;
  private final @Nullable Object start;
  private final @Nullable Object stop;
  private final @Nullable Object step;

  /** The step is a number, or for dates and timestamps a {@link Period} or {@link Duration}. */
  public SeriesOperator(
      Field field, @Nullable Object start, @Nullable Object stop, @Nullable Object step) {
    this.schema = Schema.of(field);
    this.type = field.type();
    this.start = start;
    this.stop = stop;
    this.step = step;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public SplitStream open(QueryContext context, List<Expression> hints) {
    if (start == null || stop == null || step == null) {
      return Splits.none();
    }
    if (step instanceof Period period && period.toTotalMonths() != 0) {
      Split only = new Monthly(start, stop, period, context);
      return SplitStream.of(List.of(only));
    }
    BigDecimal first = units(start);
    BigDecimal stride = stride(step);
    if (stride.signum() == 0) {
      throw new ArgumentException("The step of generate_series cannot be zero");
    }
    BigDecimal steps = units(stop).subtract(first).divide(stride, 0, RoundingMode.FLOOR);
    long count =
        steps.min(BigDecimal.valueOf(Long.MAX_VALUE / 2)).max(BigDecimal.ONE.negate()).longValue()
            + 1;
    int batchRows = context.tuning().batchRows();
    int splitRows = batchRows * BATCHES_PER_SPLIT;
    AtomicLong next = new AtomicLong();
    return () -> {
      long done = next.getAndAdd(splitRows);
      if (done >= count) {
        return null;
      }
      BigDecimal origin = first.add(stride.multiply(BigDecimal.valueOf(done)));
      Splits.RangeReader values = (from, rows) -> values(origin, stride, from, rows, context);
      return () -> Splits.readRange(0, (int) Math.min(splitRows, count - done), batchRows, values);
    };
  }

  @Override
  public String describe() {
    return "Series(" + start + " to " + stop + " by " + step + ")";
  }

  @Override
  public List<Operator> inputs() {
    return List.of();
  }

  private BigDecimal units(Object value) {
    if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      throw new ArgumentException("generate_series cannot count with " + value);
    }
    return type.isFloating() && value instanceof Number number
        ? Values.toDecimal(number)
        : Values.inUnits(type, value);
  }

  private BigDecimal stride(Object given) {
    Object size = given instanceof Period period ? Duration.ofDays(period.getDays()) : given;
    BigDecimal stride;
    if (size instanceof Duration duration && !type.isNumeric()) {
      boolean days = type.kind() == TypeKind.DATE;
      boolean nanos = days || type.precision() == DataType.DURATION_NANOS.precision();
      stride = Values.inUnits(nanos ? DataType.DURATION_NANOS : DataType.DURATION, duration);
      if (days) {
        BigDecimal day = BigDecimal.valueOf(Duration.ofDays(1).toNanos());
        stride = stride.divide(day, MathContext.DECIMAL128);
      }
    } else {
      stride = units(size);
    }
    if (!type.isFloating() && stride.stripTrailingZeros().scale() > 0) {
      throw new ArgumentException("A series of " + type + " cannot take steps of " + given);
    }
    return stride;
  }

  private Batch values(
      BigDecimal origin, BigDecimal stride, int from, int count, QueryContext context) {
    BigDecimal value = origin.add(stride.multiply(BigDecimal.valueOf(from)));
    FixedBuilder builder = new FixedBuilder(type, count, context.memory());
    if (type.isFloating() || type.layout() == Layout.INT128) {
      for (int i = 0; i < count; i++, value = value.add(stride)) {
        builder.append(value.movePointLeft(type.scale()));
      }
    } else {
      requireInRange(value);
      requireInRange(value.add(stride.multiply(BigDecimal.valueOf(count - 1))));
      long first = value.longValue();
      long increment = stride.longValue();
      for (int i = 0; i < count; i++) {
        Words.append(builder, 0, first + i * increment);
      }
    }
    return new Batch(schema, count, List.of(builder.build()), context.memory());
  }

  private void requireInRange(BigDecimal units) {
    BigInteger whole = units.toBigInteger();
    if (whole.compareTo(Values.least(type)) < 0 || whole.compareTo(Values.greatest(type)) > 0) {
      throw new ArgumentException(
          ErrorCode.OUT_OF_RANGE, "Overflow: the series up to " + stop + " does not fit " + type);
    }
  }

  /** A series whose steps differ in length, and so cannot be split. Zoned values count in UTC. */
  private final class Monthly implements Split, BatchReader {
    private final LocalDateTime last;
    private final Period period;
    private final QueryContext context;
    private LocalDateTime next;

    Monthly(Object first, Object last, Period period, QueryContext context) {
      this.next = local(first);
      this.last = local(last);
      this.period = period;
      this.context = context;
    }

    @Override
    public BatchReader open() {
      return this;
    }

    @Override
    public @Nullable Batch next() {
      int batchRows = context.tuning().batchRows();
      int direction = Long.signum(period.toTotalMonths());
      try (BatchBuilder rows = new BatchBuilder(schema, batchRows, context.memory())) {
        while (rows.rowCount() < batchRows && Integer.signum(next.compareTo(last)) != direction) {
          boolean zoned = type.kind() == TypeKind.TIMESTAMP_TZ;
          rows.appendRow(List.of(zoned ? next.toInstant(ZoneOffset.UTC) : next));
          next = next.plus(period);
        }
        return rows.rowCount() == 0 ? null : rows.build();
      }
    }

    private LocalDateTime local(Object value) {
      if (value instanceof LocalDate date) {
        return date.atStartOfDay();
      } else if (value instanceof Instant instant) {
        return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      } else if (value instanceof LocalDateTime moment) {
        return moment;
      }
      throw new TypeMismatchException("Months cannot be added to " + value);
    }
  }
}
