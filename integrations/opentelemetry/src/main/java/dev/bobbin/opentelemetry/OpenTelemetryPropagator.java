package dev.bobbin.opentelemetry;

import dev.bobbin.pool.ContextPropagator;
import io.opentelemetry.context.Context;

/** Carries OpenTelemetry's current context, with its span and baggage, from a caller to its task. */
public final class OpenTelemetryPropagator implements ContextPropagator<Context> {
    /** Creates a propagator, to give to {@code Bobbin.Builder.propagator}. */
    public OpenTelemetryPropagator() {}

    @Override
    public Context capture() {
        return Context.current();
    }

    @Override
    @SuppressWarnings("MustBeClosedChecker") // The returned scope closes it.
    public Scope attach(Context context) {
        Context before = Context.current();
        io.opentelemetry.context.Scope scope = context.makeCurrent();
        return () -> {
            scope.close();
            // Closing does nothing if the task has left a scope of its own open, whose span would stay on the thread.
            if (!Context.current().equals(before)) {
                before.makeCurrent();
            }
        };
    }
}
