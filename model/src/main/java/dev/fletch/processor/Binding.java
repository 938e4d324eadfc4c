package dev.fletch.processor;

import dev.fletch.type.Schema;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what was compiled for the last schema, since a stream of batches has but one. */
final class Binding<T> {
  private record Bound<T>(Schema schema, T value) {}

  private final Function<Schema, T> compiler;
  private volatile @Nullable Bound<T> last;

  Binding(Function<Schema, T> compiler) {
    this.compiler = compiler;
  }

  T to(Schema schema) {
    Bound<T> bound = last;
    if (bound == null || !bound.schema.equals(schema)) {
      bound = new Bound<>(schema, compiler.apply(schema));
      last = bound;
    }
    return bound.value;
  }
}
