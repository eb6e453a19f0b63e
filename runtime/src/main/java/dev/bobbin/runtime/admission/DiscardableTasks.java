package dev.bobbin.runtime.admission;

import dev.bobbin.runtime.queue.FifoQueue;
import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.queue.TombstoneSweeper;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that were sent under a discarding policy, oldest first. They are listed here as well as in the pool's queue,
 * so that the oldest is found at once whatever the queue's order, and however many other tasks are ahead of it.
 */
public final class DiscardableTasks {
    private final FifoQueue tasks = new FifoQueue(new PauseGate(), 64);
    private final TombstoneSweeper sweeper = new TombstoneSweeper(tasks);
    private final TaskQueue queue;

    public DiscardableTasks(TaskQueue queue) {
        this.queue = queue;
    }

    void add(Task<?> task) {
        tasks.add(task);
        sweeper.onTombstone();
    }

    /** Returns the oldest task that is waiting, other than the first in the queue, which have threads coming. */
    @Nullable
    Task<?> takeOldest(int freeThreads) {
        if (freeThreads > 0) {
            List<Object> starting = new ArrayList<>();
            queue.peek(starting, freeThreads);
            Set<Object> spared = new HashSet<>(starting);
            List<Object> oldest = new ArrayList<>();
            tasks.peek(oldest, freeThreads + 1);
            oldest.removeIf(entry -> spared.contains(entry) || !isWaiting((Task<?>) entry));
            return oldest.isEmpty() ? null : (Task<?>) oldest.get(0);
        }
        for (Object entry = tasks.poll(); entry != null; entry = tasks.poll()) {
            if (isWaiting((Task<?>) entry)) {
                return (Task<?>) entry;
            }
        }
        return null;
    }

    /** A call that is between two attempts has started. */
    private static boolean isWaiting(Task<?> task) {
        return !(task.hooks() instanceof ConditionalCall call && call.hasStarted());
    }

    /** Lets go of the tasks that have started, and so of their results. */
    public void trim() {
        sweeper.sweepNow();
    }
}
