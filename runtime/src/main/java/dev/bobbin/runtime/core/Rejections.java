package dev.bobbin.runtime.core;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Words a pool's rejections, and ends the tasks that it rejects. */
public final class Rejections {
    public static final String SHUT_DOWN = "it is shut down";

    private final CurrentSpec spec;
    private final PoolActivity activity;
    private final PoolEvents events;

    public Rejections(CurrentSpec spec, PoolActivity activity, PoolEvents events) {
        this.spec = spec;
        this.activity = activity;
        this.events = events;
    }

    /** Returns the exception for a task or an unwrapped {@code Runnable}. */
    public RejectedExecutionException of(Object entry, String reason, @Nullable Throwable cause) {
        PoolSpec pool = spec.get();
        return new RejectedExecutionException(
                "Pool \"" + pool.name() + "\" rejected " + TaskNames.of(entry) + ": " + reason + " (maxThreads="
                        + pool.maxThreads() + ", queueCapacity=" + pool.queueCapacity() + ", " + activity.stats()
                        + ").",
                cause);
    }

    /** Ends a task and throws its rejection, unless something else has run or ended it first. */
    public void throwToCaller(Task<?> task, RejectedExecutionException rejection) {
        if (task.cancelIfNotStarted(Outcome.REJECTED, "The task was rejected.")) {
            events.rejected(task.taskName());
            throw rejection;
        }
    }

    /** Fails a task with its rejection, unless something else has run or ended it first. */
    public void putInFuture(Task<?> task, RejectedExecutionException rejection) {
        if (task.failIfNotStarted(Outcome.REJECTED, rejection)) {
            events.rejected(task.taskName());
        }
    }

    /** Tells the listeners of a rejection that has been counted. */
    public void announce(Object entry) {
        events.rejected(TaskNames.of(entry));
    }
}
