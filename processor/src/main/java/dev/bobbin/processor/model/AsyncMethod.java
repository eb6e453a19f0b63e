package dev.bobbin.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method of a facade.
 *
 * @param async the {@code @Async} that applies to it
 * @param result what the facade's future holds
 * @param orderKeys the parameters marked {@code @OrderedBy}
 * @param limitKeys the parameters marked {@code @LimitedBy}
 */
public record AsyncMethod(
        Signature signature,
        ReturnKind returns,
        boolean overloaded,
        AsyncValues async,
        Resilience resilience,
        @Nullable Batch batch,
        @Nullable Durability durable,
        List<Conflict> conflicts,
        @Nullable SpringAnnotation spring,
        TypeName result,
        List<Key> orderKeys,
        List<Key> limitKeys)
        implements RoutedMethod {

    /** A parameter that is a key, by its position. */
    public record Key(int index, Location location) {}

    @Override
    public String pool() {
        return async.pool().value();
    }

    @Override
    public boolean hasLimitKey() {
        return !limitKeys.isEmpty();
    }

    /** The signature of the facade's method. */
    public Signature entry() {
        return batch == null ? signature : batch.entry();
    }

    /** Whether the facade's method returns a future. */
    public boolean awaitable() {
        return durable == null
                && (returns != ReturnKind.NOTHING || async.awaitable().value());
    }
}
