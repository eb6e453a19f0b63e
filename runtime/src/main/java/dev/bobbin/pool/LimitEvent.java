package dev.bobbin.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The start of an attempt that had to wait for its {@code @Limit}. */
public final class LimitEvent {
    private final String pool;
    private final String task;
    private final long waitNanos;

    /** Makes one by hand, as a test may. */
    public LimitEvent(String pool, String task, long waitNanos) {
        this.pool = pool;
        this.task = task;
        this.waitNanos = waitNanos;
    }

    /** The pool's name. */
    public String pool() {
        return pool;
    }

    /** The method's name, as in {@code Hooks.deliver}. */
    public String task() {
        return task;
    }

    /** The time from when the limit held the attempt back to its start. */
    public long waitNanos() {
        return waitNanos;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LimitEvent that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "LimitEvent[pool=" + pool + ", task=" + task + ", waitNanos=" + waitNanos + "]";
    }

    private List<?> fields() {
        return List.of(pool, task, waitNanos);
    }
}
