package dev.bobbin.runtime.queue;

import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.task.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds {@link Task}s and bare {@code Runnable}s; one {@code Runnable} may be in it many times. A task that has been
 * ended, or run by a joiner, stays behind as a shell until it is taken or swept.
 *
 * <p>A {@code Runnable} is taken exactly once. A {@code Task} may go to two takers at the same moment, of which its phase
 * lets one start or end it.
 *
 * <p>{@link #add} is a volatile write and {@link #isEmpty} a volatile read, which the wake-up protocol relies on.
 */
public interface TaskQueue {
    static TaskQueue create(QueueOrder order, Gate gate) {
        if (order == QueueOrder.FIFO) {
            return new FifoQueue(gate);
        }
        return order == QueueOrder.PRIORITY ? new PriorityLevels(gate) : new StealingQueue(gate);
    }

    void add(Object task);

    /** Takes the next task. Returns null if there is none, or the gate is closed. */
    @Nullable
    Object poll();

    /** Takes a task whether or not the gate is closed. Returns null if there is none. */
    @Nullable
    Object pollPastGate();

    /** Returns whether there is nothing to take, not even a shell. */
    boolean isEmpty();

    /** Removes shells, for one thread at a time. Returns a measure of how long that will take next time. */
    int sweep();

    /** Returns whether some task lies in a worker's own deque, where newer ones can keep overtaking it. */
    default boolean hasOwnedTasks() {
        return false;
    }

    /** Copies waiting tasks to {@code sample} until it holds {@code most}. */
    void peek(List<Object> sample, int most);

    /** Returns the queue as one worker uses it. Only that worker may use the result, until it calls {@link #leave}. */
    default TaskQueue enrol() {
        return this;
    }

    /** Ends an {@link #enrol}, leaving the worker's tasks to the others. */
    default void leave() {}

    /** Returns whether this worker has been taking from a queue that others share, and none of its own. A hint. */
    default boolean isShared() {
        return true;
    }

    /** Takes this very task, if it can be had without a search. Returns whether it did. */
    default boolean takeBack(Task<?> task) {
        return false;
    }
}
