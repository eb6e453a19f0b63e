package dev.bobbin.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attempt that has failed, and will be followed by another. */
public final class RetryEvent {
    private final String pool;
    private final String task;
    private final int attempt;
    private final long delayNanos;
    private final Throwable failure;

    /** Makes one by hand, as a test may. */
    public RetryEvent(String pool, String task, int attempt, long delayNanos, Throwable failure) {
        this.pool = pool;
        this.task = task;
        this.attempt = attempt;
        this.delayNanos = delayNanos;
        this.failure = failure;
    }

    /** The pool's name. */
    public String pool() {
        return pool;
    }

    /** The method's name, as in {@code Hooks.deliver}. */
    public String task() {
        return task;
    }

    /** The number of the attempt that failed, from 1. */
    public int attempt() {
        return attempt;
    }

    /** The wait before the next attempt. */
    public long delayNanos() {
        return delayNanos;
    }

    /** What the attempt failed with. */
    public Throwable failure() {
        return failure;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RetryEvent that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "RetryEvent[pool=" + pool + ", task=" + task + ", attempt=" + attempt + ", delayNanos=" + delayNanos
                + ", failure=" + failure + "]";
    }

    private List<?> fields() {
        return List.of(pool, task, attempt, delayNanos, failure);
    }
}
