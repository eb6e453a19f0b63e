package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.queue.FifoQueue;
import dev.bobbin.runtime.queue.Gate;
import dev.bobbin.runtime.queue.Sweeper;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;

/**
 * The tasks that were sent under a discarding policy, oldest first. They are listed here as well as in the pool's queue,
 * so that the oldest is found at once whatever the queue's order, and however many other tasks are ahead of it.
 */
final class Discards {
    private final FifoQueue tasks = new FifoQueue(new Gate());
    private final Sweeper sweeper = new Sweeper(tasks);

    void add(Task<?> task) {
        tasks.add(task);
        sweeper.noteShell();
    }

    /** Drops the oldest task that is still waiting. Returns false if there is none. */
    boolean dropOldest() {
        for (Object entry = tasks.poll(); entry != null; entry = tasks.poll()) {
            if (((Task<?>) entry).withdraw(Outcome.DISCARDED, "The task was discarded to make room for a newer one.")) {
                return true;
            }
        }
        return false;
    }

    /** Lets go of the tasks that have started, and so of their results. */
    void trim() {
        sweeper.sweepNow();
    }
}
