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
public final class MicrometerPropagator implements ContextPropagator<MicrometerPropagator.Captured> {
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
    public Captured capture() {
        Value last = null;
        for (Object each : registry.getThreadLocalAccessors().toArray()) {
            ThreadLocalAccessor<Object> accessor = (ThreadLocalAccessor<Object>) each;
            last = new Value(accessor, accessor.getValue(), last);
        }
        return new Captured(last);
    }

    @Override
    public Scope attach(Captured captured) {
        return attachUpTo(captured.last);
    }

    private static Scope attachUpTo(@Nullable Value last) {
        if (last == null) {
            return NOTHING_TO_RESTORE;
        }
        Scope outer = attachUpTo(last.earlier);
        try {
            Scope scope = new Restorer(last.accessor, last.accessor.getValue(), outer);
            if (last.value == null) {
                last.accessor.setValue();
            } else {
                last.accessor.setValue(last.value);
            }
            return scope;
        } catch (Throwable e) {
            outer.close();
            throw e;
        }
    }

    /** What one caller had. It never changes, since each run of a periodic task attaches it again. */
    public static final class Captured {
        private final @Nullable Value last;

        private Captured(@Nullable Value last) {
            this.last = last;
        }
    }

    private record Value(
            ThreadLocalAccessor<Object> accessor,
            @Nullable Object value,
            @Nullable Value earlier) {}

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
