package dev.bobbin.runtime.task;

import org.jspecify.annotations.Nullable;

/** A pool's books, as its tasks keep them. No method throws. */
public interface TaskScheduler {
    /** Counts the outcome of a task that has started. Here and below, null is an outcome not to count. */
    void count(@Nullable Outcome outcome);

    /** Counts a task that was ended in this {@link TaskState} before it started, and releases what it held. */
    void withdrawn(byte state, @Nullable Outcome outcome);

    void releasePermit();

    /** Takes a permit, even in a full pool, for a task that was counted as submitted before. */
    void reacquirePermit();

    /** Notes a task that is unfinished though it holds no permit and no worker, so that closing waits for it. */
    TaskList.Entry track(Task<?> task);

    /** Called once the result is set of a task that may have been the pool's last, with its entry if it was tracked. */
    void finished(TaskList.@Nullable Entry tracked);
}
