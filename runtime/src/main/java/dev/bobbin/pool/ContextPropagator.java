package dev.bobbin.pool;

import org.jspecify.annotations.Nullable;

/**
 * Carries something thread-bound, such as a logging or tracing context, from a caller to its task. If {@link #capture}
 * or {@link #attach} throws, the task fails with that exception rather than run without its context.
 *
 * @param <C> what is carried
 */
public interface ContextPropagator<C extends @Nullable Object> {
    /** Called on the caller's thread, once per call. */
    C capture();

    /** Called on the thread that runs the task, just before its body. */
    Scope attach(C context);

    /** Ends an {@link #attach}. */
    interface Scope extends AutoCloseable {
        /** Restores what the thread had before, which may be another caller's context. */
        @Override
        void close();
    }
}
