package dev.bobbin.micrometer;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ContextPropagator;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ThreadLocalAccessor;
import org.jspecify.annotations.Nullable;

/**
 * Carries to each task whatever a {@link ContextRegistry} has a {@link ThreadLocalAccessor} for: the MDC, the current
 * observation or span, your own thread-locals. What the caller lacks is cleared for the task, so a task that runs inside
 * another never sees that one's values.
 */
public final class MicrometerPropagator implements ContextPropagator<MicrometerPropagator.@Nullable Captured> {
    private static final Scope NOTHING_TO_RESTORE = () -> {};

    private final ContextRegistry registry;

    /** Uses the global registry, to which libraries add their accessors. */
    public MicrometerPropagator() {
        this(ContextRegistry.getInstance());
    }

    /** Uses the accessors that {@code registry} has at the time of each call. */
    public MicrometerPropagator(ContextRegistry registry) {
        this.registry = requireNonNull(registry, "registry");
    }

    // A ContextSnapshot would do the same, at the price of two hash maps per task.
    @SuppressWarnings("unchecked") // An accessor is only ever given values that came from it.
    @Override
    public @Nullable Captured capture() {
        Captured captured = null;
        for (ThreadLocalAccessor<?> accessor : registry.getThreadLocalAccessors()) {
            captured = new Captured((ThreadLocalAccessor<Object>) accessor, accessor.getValue(), captured);
        }
        return captured;
    }

    @Override
    public Scope attach(@Nullable Captured captured) {
        if (captured == null) {
            return NOTHING_TO_RESTORE;
        }
        Scope outer = attach(captured.earlier);
        try {
            Scope scope = new Restorer(captured.accessor, captured.accessor.getValue(), outer);
            if (captured.value == null) {
                captured.accessor.setValue();
            } else {
                captured.accessor.setValue(captured.value);
            }
            return scope;
        } catch (Throwable e) {
            outer.close();
            throw e;
        }
    }

    /** What one caller had. It never changes, since each run of a periodic task attaches it again. */
    public static final class Captured {
        private final ThreadLocalAccessor<Object> accessor;
        private final @Nullable Object value;
        private final @Nullable Captured earlier;

        private Captured(ThreadLocalAccessor<Object> accessor, @Nullable Object value, @Nullable Captured earlier) {
            this.accessor = accessor;
            this.value = value;
            this.earlier = earlier;
        }
    }

    private record Restorer(
            ThreadLocalAccessor<Object> accessor, @Nullable Object previous, Scope outer) implements Scope {
        @Override
        public void close() {
            try (outer) {
                if (previous == null) {
                    accessor.restore();
                } else {
                    accessor.restore(previous);
                }
            }
        }
    }
}
