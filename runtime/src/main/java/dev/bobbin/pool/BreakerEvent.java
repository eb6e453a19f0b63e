package dev.bobbin.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A circuit breaker changing its state. The key of a breaker per key is personal data, and is left out. */
public final class BreakerEvent {
    private final String pool;
    private final String task;
    private final State state;

    /** Makes one by hand, as a test may. */
    public BreakerEvent(String pool, String task, State state) {
        this.pool = pool;
        this.task = task;
        this.state = state;
    }

    /** The pool's name. */
    public String pool() {
        return pool;
    }

    /** The method whose attempt caused the change, as in {@code Hooks.deliver}. */
    public String task() {
        return task;
    }

    /** The new state. */
    public State state() {
        return state;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BreakerEvent that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "BreakerEvent[pool=" + pool + ", task=" + task + ", state=" + state + "]";
    }

    private List<?> fields() {
        return List.of(pool, task, state);
    }

    /** The states of a breaker. */
    public enum State {
        /** Attempts run, and their outcomes are counted. */
        CLOSED,
        /** Attempts fail at once. */
        OPEN,
        /** One attempt is testing whether to close; the others fail at once. */
        HALF_OPEN
    }
}
