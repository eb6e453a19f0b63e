package dev.bobbin.pool;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task's body starting or ending. The times are 0 unless some listener {@linkplain PoolListener#wantsTimes wants
 * them}.
 */
public final class TaskEvent {
    private final String pool;
    private final String task;
    private final long waitNanos;
    private final long runNanos;
    private final @Nullable Throwable failure;

    /** Makes one by hand, as a test may. */
    public TaskEvent(String pool, String task, long waitNanos, long runNanos, @Nullable Throwable failure) {
        this.pool = pool;
        this.task = task;
        this.waitNanos = waitNanos;
        this.runNanos = runNanos;
        this.failure = failure;
    }

    /** The pool's name. */
    public String pool() {
        return pool;
    }

    /** {@code Invoices.render} for a facade call; otherwise the class of the {@code Runnable} or {@code Callable}. */
    public String task() {
        return task;
    }

    /** The time from the call, or from when it fell due, to the start of the body. */
    public long waitNanos() {
        return waitNanos;
    }

    /** The time that the body took; 0 before it has run. */
    public long runNanos() {
        return runNanos;
    }

    /** What the body threw, if anything. */
    public @Nullable Throwable failure() {
        return failure;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskEvent that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "TaskEvent[pool=" + pool + ", task=" + task + ", waitNanos=" + waitNanos + ", runNanos=" + runNanos
                + ", failure=" + failure + "]";
    }

    private List<?> fields() {
        return Arrays.asList(pool, task, waitNanos, runNanos, failure);
    }
}
