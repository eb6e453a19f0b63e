package dev.bobbin.pool;

/** A pool's custom policy for a task that it has no room for. */
@FunctionalInterface
public interface RejectionHandler {
    void rejected(Runnable task, ThreadPool pool);
}
