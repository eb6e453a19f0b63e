package dev.bobbin.runtime.context;

import dev.bobbin.pool.ContextPropagator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The propagators of one Bobbin, and the one place where context is captured. */
public final class Propagators {
    private final ContextPropagator<?>[] propagators;
    private final HandlerMark handlerMark;

    public Propagators(List<ContextPropagator<?>> propagators, HandlerMark handlerMark) {
        this.propagators = propagators.toArray(new ContextPropagator<?>[0]);
        this.handlerMark = handlerMark;
    }

    /** Returns whether the calling thread has anything to capture. */
    public boolean areNeeded() {
        return propagators.length > 0 || handlerMark.isSet();
    }

    /** Returns the calling thread's context, or null if there is nothing to carry. Throws what a propagator throws. */
    public @Nullable CapturedContext capture() {
        CapturedContext first = handlerMark.isSet() ? new CapturedContext(handlerMark) : null;
        CapturedContext last = first;
        for (ContextPropagator<?> propagator : propagators) {
            last = last == null ? new CapturedContext(propagator) : last.append(propagator);
            if (first == null) {
                first = last;
            }
        }
        return first;
    }
}
