package dev.bobbin.pool;

import org.jspecify.annotations.Nullable;

/**
 * Carries something thread-bound, such as a logging or tracing context, from a caller to its task. If {@link #capture}
 * or {@link #attach} throws, the task fails with that exception rather than run without its context.
 *
 * <p>A stage's function gets the context of the thread that attached it, and a failure handler that of the failed call.
 *
 * @param <C> what is carried
 */
public interface ContextPropagator<C extends @Nullable Object> {
    /** Called on the thread that makes a call or attaches a stage, and on one whose own context is to be restored later. */
    C capture();

    /** Called on the thread that runs the body, function or handler, just before it. A context may be attached many times. */
    Scope attach(C context);

    /** Ends an {@link #attach}. */
    interface Scope extends AutoCloseable {
        /** Restores what the thread had before, which may be another caller's context. */
        @Override
        void close();
    }
}
