package dev.bobbin.spring;

import dev.bobbin.micrometer.LogbackMdcAccessor;
import dev.bobbin.pool.ContextPropagator;
import io.micrometer.context.ThreadLocalAccessor;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.util.ClassUtils;

/**
 * Carries the MDC, the current observation and Spring Security's authentication to each task. Most calls have none of
 * them, so a value that is already in place is not set, and a caller with none allocates nothing.
 */
final class ThreadContext implements ContextPropagator<@Nullable Object[]> {
    /** A slot for each accessor that there can be. Never written to. */
    private static final @Nullable Object[] NOTHING = new Object[3];

    private final ThreadLocalAccessor<Object>[] accessors;

    /** Ends a task that neither its caller nor its thread had anything for, by clearing what it has left behind. */
    private final Scope clearing = () -> restore(NOTHING, NOTHING);

    @SuppressWarnings("unchecked") // An accessor is only ever given values that came from it.
    ThreadContext() {
        ClassLoader loader = ThreadContext.class.getClassLoader();
        List<ThreadLocalAccessor<?>> all = new ArrayList<>();
        // First, because a tracer adds its ids to the MDC when an observation's scope opens.
        if (ClassUtils.isPresent("org.slf4j.MDC", loader)) {
            all.add(
                    MDC.getMDCAdapter().getClass().getName().equals("ch.qos.logback.classic.util.LogbackMDCAdapter")
                            ? new LogbackMdcAccessor()
                            : new Slf4jThreadLocalAccessor());
        }
        all.add(ObservationThreadLocalAccessor.getInstance());
        if (ClassUtils.isPresent("org.springframework.security.core.context.SecurityContextHolder", loader)) {
            all.add(new AuthenticationAccessor());
        }
        accessors = (ThreadLocalAccessor<Object>[]) all.toArray(new ThreadLocalAccessor<?>[0]);
    }

    @Override
    public @Nullable Object[] capture() {
        @Nullable Object[] values = NOTHING;
        for (int i = 0; i < accessors.length; i++) {
            Object value = accessors[i].getValue();
            if (value != null) {
                values = values == NOTHING ? new Object[NOTHING.length] : values;
                values[i] = value;
            }
        }
        return values;
    }

    @Override
    public Scope attach(@Nullable Object[] values) {
        @Nullable Object[] previous = capture();
        if (values == NOTHING && previous == NOTHING) {
            return clearing;
        }
        for (int i = 0; i < accessors.length; i++) {
            Object value = values[i];
            if (value != previous[i]) {
                if (value == null) {
                    accessors[i].setValue();
                } else {
                    accessors[i].setValue(value);
                }
            }
        }
        return () -> restore(values, previous);
    }

    private void restore(@Nullable Object[] attached, @Nullable Object[] previous) {
        for (int i = accessors.length - 1; i >= 0; i--) {
            Object before = previous[i];
            if (before != attached[i] || before != accessors[i].getValue()) {
                if (before == null) {
                    accessors[i].restore();
                } else {
                    accessors[i].restore(before);
                }
            }
        }
    }
}
