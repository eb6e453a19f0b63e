package dev.bobbin.runtime.context;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.ContextPropagator.Scope;
import org.jspecify.annotations.Nullable;

/** What the propagators took from one thread at one moment: a list with a link for each. It can be attached many times. */
public final class CapturedContext {
    // Not final, which would cost a fence per call. Whatever holds the context publishes it.
    private ContextPropagator<?> propagator;
    private @Nullable Object value;
    private @Nullable CapturedContext next;

    CapturedContext(ContextPropagator<?> propagator) {
        this.propagator = propagator;
        this.value = propagator.capture();
    }

    /** Returns whether a failure handler was the caller, directly or through its calls. */
    public boolean isFromHandler() {
        return propagator instanceof HandlerMark;
    }

    /** Gives the calling thread this context, until the scope is closed. If it throws, nothing stays attached. */
    @SuppressWarnings({"unchecked", "NullAway"}) // The value came from this propagator.
    public Scope attach() {
        Scope outer = ((ContextPropagator<Object>) propagator).attach(value);
        if (next == null) {
            return outer;
        }
        try {
            return new NestedScopes(outer, next.attach());
        } catch (Throwable e) {
            try (outer) {
                throw e;
            }
        }
    }

    CapturedContext append(ContextPropagator<?> another) {
        next = new CapturedContext(another);
        return next;
    }

    private record NestedScopes(Scope outer, Scope inner) implements Scope {
        @Override
        public void close() {
            try (outer;
                    inner) {
                // Both are closed, the inner one first, whatever either throws.
            }
        }
    }
}
