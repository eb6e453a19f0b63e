package dev.bobbin.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task's failure. It never holds the task's arguments.
 */
public final class Failure {
    private final String pool;
    private final String task;
    private final Throwable cause;

    /** Makes one by hand, as a test may. */
    public Failure(String pool, String task, Throwable cause) {
        this.pool = pool;
        this.task = task;
        this.cause = cause;
    }

    /** The name of the task's pool. */
    public String pool() {
        return pool;
    }

    /** The task's name, such as {@code Invoices.render}. */
    public String task() {
        return task;
    }

    /** What the task threw. */
    public Throwable cause() {
        return cause;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Failure that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "Failure[pool=" + pool + ", task=" + task + ", cause=" + cause + "]";
    }

    private List<?> fields() {
        return List.of(pool, task, cause);
    }
}
