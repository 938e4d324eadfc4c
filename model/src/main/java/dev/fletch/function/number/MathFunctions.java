package dev.fletch.function.number;

import static dev.fletch.function.kernel.Parameter.DOUBLE;
import static dev.fletch.function.kernel.Parameter.INTEGER;

import dev.fletch.error.ArgumentException;
import dev.fletch.function.kernel.Arguments;
import dev.fletch.function.kernel.FunctionTable;
import dev.fletch.function.kernel.Kernel;
import dev.fletch.function.kernel.Site;
import dev.fletch.type.DataType;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;

/** Powers, logarithms and trigonometry, on doubles. An argument outside the domain is an error. */
public final class MathFunctions {
  private MathFunctions() {}

  /** Adds this family's entries. */
  public static void define(FunctionTable table) {
    table.add("sqrt").takes(DOUBLE).computes(unary(Math::sqrt));
    table.add("cbrt").takes(DOUBLE).computes(unary(Math::cbrt));
    table.add("exp").takes(DOUBLE).computes(unary(Math::exp));
    table.add("ln").takes(DOUBLE).computes(Kernel.doubles(row -> Math.log(positive(row, 0))));
    table
        .add("log", "log10")
        .takes(DOUBLE)
        .computes(Kernel.doubles(row -> Math.log10(positive(row, 0))));
    table.add("log2").takes(DOUBLE).computes(Kernel.doubles(row -> logarithm(2, positive(row, 0))));
    table.add("log").takes(DOUBLE, DOUBLE).computes(Kernel.doubles(MathFunctions::logarithmToBase));
    table.add("power", "pow").takes(DOUBLE, DOUBLE).computes(Kernel.doubles(MathFunctions::power));
    table.add("sin").takes(DOUBLE).computes(unary(Math::sin));
    table.add("cos").takes(DOUBLE).computes(unary(Math::cos));
    table.add("tan").takes(DOUBLE).computes(unary(Math::tan));
    table.add("cot").takes(DOUBLE).computes(unary(angle -> 1 / Math.tan(angle)));
    table.add("asin").takes(DOUBLE).computes(unary(Math::asin));
    table.add("acos").takes(DOUBLE).computes(unary(Math::acos));
    table.add("atan").takes(DOUBLE).computes(unary(Math::atan));
    table
        .add("atan2")
        .takes(DOUBLE, DOUBLE)
        .computes(Kernel.doubles(row -> Math.atan2(row.floating(0), row.floating(1))));
    table.add("sinh").takes(DOUBLE).computes(unary(Math::sinh));
    table.add("cosh").takes(DOUBLE).computes(unary(Math::cosh));
    table.add("tanh").takes(DOUBLE).computes(unary(Math::tanh));
    table.add("degrees").takes(DOUBLE).computes(unary(Math::toDegrees));
    table.add("radians").takes(DOUBLE).computes(unary(Math::toRadians));
    table.add("pi").computes(Kernel.doubles(row -> Math.PI));
    table
        .add("random", "rand")
        .varies()
        .computes(Kernel.doubles(row -> ThreadLocalRandom.current().nextDouble()));
    table.add("rand").takes(INTEGER).varies().chooses(MathFunctions::seeded);
    table
        .add("isnan")
        .takes(DOUBLE)
        .computes(Kernel.booleans(row -> Double.isNaN(row.floating(0))));
    table
        .add("isinf")
        .takes(DOUBLE)
        .computes(Kernel.booleans(row -> Double.isInfinite(row.floating(0))));
    table
        .add("isfinite")
        .takes(DOUBLE)
        .computes(Kernel.booleans(row -> Double.isFinite(row.floating(0))));
    table
        .add("width_bucket")
        .takes(DOUBLE, DOUBLE, DOUBLE, INTEGER)
        .computes(Kernel.integers(DataType.INTEGER, MathFunctions::bucket));
  }

  /** One sequence for all threads, so which row gets which number is settled only on one thread. */
  private static Kernel seeded(Site site) {
    if (!(site.constant(0) instanceof Number seed)) {
      throw new ArgumentException("The seed of rand must be a constant");
    }
    Random random = new Random(seed.longValue());
    return Kernel.doubles(row -> random.nextDouble());
  }

  private static Kernel unary(DoubleUnaryOperator function) {
    return Kernel.doubles(
        row -> {
          double result = function.applyAsDouble(row.floating(0));
          if (Double.isNaN(result) && !Double.isNaN(row.floating(0))) {
            throw row.invalid("the function is not defined there");
          }
          return result;
        });
  }

  private static double positive(Arguments row, int index) {
    if (row.floating(index) <= 0) {
      throw row.invalid("only a number above zero has a logarithm");
    }
    return row.floating(index);
  }

  private static double logarithmToBase(Arguments row) {
    if (row.floating(0) == 1) {
      throw row.divisionByZero();
    }
    return logarithm(positive(row, 0), positive(row, 1));
  }

  /** Exact for whole powers of the base, which the quotient of two logarithms can just miss. */
  private static double logarithm(double base, double value) {
    double quotient = Math.log(value) / Math.log(base);
    double whole = Math.rint(quotient);
    return Math.pow(base, whole) == value ? whole : quotient;
  }

  private static double power(Arguments row) {
    double base = row.floating(0);
    double exponent = row.floating(1);
    if (base == 0 && exponent < 0) {
      throw row.divisionByZero();
    } else if (base < 0 && Double.isFinite(exponent) && exponent != Math.rint(exponent)) {
      throw row.invalid("a negative number has only whole powers");
    }
    boolean one = base == 1 || (base == -1 && Double.isInfinite(exponent));
    return one ? 1 : Math.pow(base, exponent);
  }

  private static long bucket(Arguments row) {
    double value = row.floating(0);
    double low = row.floating(1);
    double high = row.floating(2);
    long buckets = row.integer(3);
    if (buckets <= 0 || low == high || !Double.isFinite(high - low) || Double.isNaN(value)) {
      throw row.invalid("it needs a number, two different finite bounds and at least one bucket");
    }
    double bucket = Math.floor((value - low) * buckets / (high - low));
    return (long) Math.max(0, Math.min(bucket, (double) buckets) + 1);
  }
}
