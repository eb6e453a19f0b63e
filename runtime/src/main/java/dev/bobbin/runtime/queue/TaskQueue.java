package dev.bobbin.runtime.queue;

import dev.bobbin.runtime.task.Task;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds {@link Task}s and unwrapped {@code Runnable}s; one {@code Runnable} may be in it many times. A task that has been
 * ended, or run by another way, stays behind as a tombstone until it is taken or swept.
 *
 * <p>A {@code Runnable} is taken exactly once. A {@code Task} may go to two takers at the same moment, of which its state
 * lets one start or end it.
 *
 * <p>{@link #add} is a volatile write and {@link #isEmpty} a volatile read, which the wake-up protocol relies on.
 */
public interface TaskQueue {
    void add(Object task);

    /** Takes the next task. Returns null if there is none, or the gate is closed. */
    @Nullable
    Object poll();

    /** Takes a task whether or not the gate is closed. Returns null if there is none. */
    @Nullable
    Object pollPastGate();

    /** Returns whether there is nothing to take, not even a tombstone. */
    boolean isEmpty();

    /** Removes tombstones, for one thread at a time. Returns a measure of how long that will take next time. */
    int sweep();

    /** Returns whether some task lies in a worker's own deque, where newer ones can keep overtaking it. */
    default boolean hasOwnedTasks() {
        return false;
    }

    /** Notes the time, by the {@link CoarseClock}, for the waiting tasks that have none. For one thread at a time. */
    void stamp(int now);

    /** Visits up to {@code most} of the oldest tasks in each part of the queue, with their times, or else {@code now}. */
    void peek(int most, int now, ObjIntConsumer<Object> visit);

    /** Copies waiting tasks to {@code sample} until it holds {@code most}. */
    default void peek(List<Object> sample, int most) {
        peek(most, 0, (task, since) -> {
            if (sample.size() < most) {
                sample.add(task);
            }
        });
    }

    /** Returns the queue as one worker uses it. Only that worker may use the result, until it calls {@link #deregister}. */
    default TaskQueue register() {
        return this;
    }

    /** Ends a {@link #register}, leaving the worker's tasks to the others. */
    default void deregister() {}

    /** Returns whether this worker has been taking from a queue that others share, and none of its own. A hint. */
    default boolean isShared() {
        return true;
    }

    /** Returns whether this worker added the task, and nobody has taken it. */
    default boolean owns(Task<?> task) {
        return false;
    }

    /** Takes this very task, if it can be had without a search. Returns whether it did. */
    default boolean tryUnpush(Task<?> task) {
        return false;
    }
}
