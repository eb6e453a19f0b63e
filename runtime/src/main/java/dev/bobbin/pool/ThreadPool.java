package dev.bobbin.pool;

import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * A named, bounded pool that belongs to a {@code Bobbin}. Not for users to implement: facades take only Bobbin's own.
 *
 * <p>Every future that a pool returns finishes, and {@code cancel(true)} on one interrupts its task. {@code execute},
 * {@code submit} and {@code schedule} throw {@link RejectedExecutionException} when the pool rejects a task.
 */
public interface ThreadPool extends ScheduledExecutorService, AutoCloseable {
    /** The life of a pool. It passes through these in order, and may skip {@link #STOP}. */
    enum State {
        /** Accepts tasks. */
        RUNNING,
        /** Rejects new tasks and finishes those it has. */
        SHUTDOWN,
        /** Has given up its waiting tasks and interrupted the running ones. */
        STOP,
        /** Has no task and no thread left, and is telling its listeners. */
        TIDYING,
        /** Has ended. */
        TERMINATED
    }

    /** Returns the name by which annotations and settings refer to this pool. */
    String name();

    /** Returns the settings now in force. */
    PoolSpec spec();

    /** Returns the pool's figures. They are exact while the pool is quiet, and close otherwise. */
    PoolStats stats();

    /** Returns where the pool is in its life. */
    State state();

    /** Stops starting tasks. Running tasks go on, and new ones are accepted while there is room. */
    void pause();

    /** Undoes {@link #pause()}. Both also work after {@link #shutdown()}. */
    void resume();

    /** Returns whether the pool is paused. */
    boolean isPaused();

    /**
     * Replaces the pool's settings, all at once. No accepted task is lost, even if the new queue is too short for it.
     *
     * @throws IllegalArgumentException if {@code spec} changes the name, the queue order, the thread factory or whether
     *     threads are virtual; nothing has changed then
     */
    void reconfigure(PoolSpec spec);

    @Override
    <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> task);

    @Override
    <T extends @Nullable Object> CompletableFuture<T> submit(Runnable task, T result);

    @Override
    CompletableFuture<?> submit(Runnable task);

    /**
     * Runs a task at the times of a cron expression, as {@code @Scheduled} does: a run takes the next free worker, runs
     * never overlap, and a failure is reported and the next run follows. Each run has the context of this call.
     *
     * @throws IllegalArgumentException if {@code cron} is not a valid expression
     */
    ScheduledFuture<?> schedule(Runnable task, String cron, ZoneId zone);

    /** Rejects new tasks and ends periodic ones. Waiting tasks still run, as do one-shot tasks when they fall due. */
    @Override
    void shutdown();

    /**
     * Rejects new tasks, interrupts the running ones, and gives up the rest.
     *
     * @return the waiting tasks that came through {@code execute}, as they were passed in; all others are cancelled
     */
    @Override
    List<Runnable> shutdownNow();

    /**
     * Shuts down, resumes, and waits for the accepted tasks until the Bobbin's drain timeout; then cancels what is not yet
     * due. At the timeout, or if the caller is interrupted, it interrupts, cancels and reports what is left. It does not
     * wait for the task that called it.
     */
    @Override
    void close();
}
