package dev.bobbin.pool;

import dev.bobbin.Policy;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * A task that found its pool full, as a {@link RejectionHandler} sees it. The handler decides what becomes of the task
 * but never holds it, so its future finishes whatever the handler does. The last decision made stands.
 */
public interface Rejection {
    /** Returns the pool that is full. */
    ThreadPool pool();

    /** Returns the pool's threads, as they are now. */
    List<Thread> threads();

    /** Returns the task's name, such as {@code Invoices.render}. */
    String task();

    /** Decides that the task is treated as {@code policy} says. */
    void apply(Policy policy);

    /** Decides that the task runs on another executor. If that one rejects it, so does the pool. */
    void runOn(Executor executor);

    /** Returns whether a handler has decided. If none does, the pool's policy applies. */
    boolean isDecided();
}
