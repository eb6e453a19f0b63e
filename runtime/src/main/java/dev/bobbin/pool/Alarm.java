package dev.bobbin.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Trouble in a pool, or its end. Each alarm that is raised is followed by one that is {@code recovered}, with the same
 * pool, kind and tasks.
 */
public final class Alarm {
    private final String pool;
    private final Kind kind;
    private final boolean recovered;
    private final String message;
    private final List<String> tasks;
    private final List<StackTraceElement> stack;

    /** Makes one by hand, as a test may. */
    public Alarm(
            String pool,
            Kind kind,
            boolean recovered,
            String message,
            List<String> tasks,
            List<StackTraceElement> stack) {
        this.pool = pool;
        this.kind = kind;
        this.recovered = recovered;
        this.message = message;
        this.tasks = List.copyOf(tasks);
        this.stack = List.copyOf(stack);
    }

    /** The pool's name. */
    public String pool() {
        return pool;
    }

    /** What is wrong. */
    public Kind kind() {
        return kind;
    }

    /** False when the trouble begins, true when it is over. */
    public boolean recovered() {
        return recovered;
    }

    /** What the log says. */
    public String message() {
        return message;
    }

    /** The slow task, or the method whose breaker is open; or for a stall, some running tasks and then some waiting ones; otherwise empty. */
    public List<String> tasks() {
        return tasks;
    }

    /** Where the slow task was, or the first running task of a stall; otherwise, and on recovery, empty. */
    public List<StackTraceElement> stack() {
        return stack;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Alarm that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "Alarm[pool=" + pool + ", kind=" + kind + ", recovered=" + recovered + ", message=" + message
                + ", tasks=" + tasks + ", stack=" + stack + "]";
    }

    private List<?> fields() {
        return List.of(pool, kind, recovered, message, tasks, stack);
    }

    /** What a pool is watched for. */
    public enum Kind {
        /** More tasks wait than {@link PoolSpec#queueAlarm()}. */
        QUEUE,
        /** The pool is rejecting tasks, and has not been shut down. */
        REFUSALS,
        /** A task has run for longer than {@link PoolSpec#slowTaskAlarm()}. */
        SLOW_TASK,
        /** Tasks wait, and none has started or ended for {@link PoolSpec#stallAlarm()}. */
        STALL,
        /**
         * Durable calls have long been due, and this node lacks their method. That is the alarm's one task. Its pool is not
         * known, so the alarm names {@code io}.
         */
        UNCLAIMED,
        /** A method's {@code @CircuitBreaker} is open, for one key or more. */
        CIRCUIT_OPEN
    }
}
