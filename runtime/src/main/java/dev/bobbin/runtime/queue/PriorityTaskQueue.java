package dev.bobbin.runtime.queue;

import dev.bobbin.runtime.task.Task;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Highest priority first, as one FIFO per priority, which keeps ties in order for free. Priorities are constants in
 * annotations, so there are few, and a level is never removed.
 *
 * <p>Adding takes no lock. Taking does: a taker that had found a high level empty could otherwise be overtaken by two
 * additions and take the later, lower one. Under the lock a task that it has seen stays put while it looks again.
 */
public final class PriorityTaskQueue implements TaskQueue {
    private final PauseGate gate;
    private final Object takers = new Object();

    /** Highest first. Replaced, under this object's monitor, when a priority is first seen. */
    private volatile Level[] levels = {};

    public PriorityTaskQueue(PauseGate gate) {
        this.gate = gate;
    }

    @Override
    public void add(Object task) {
        int priority = task instanceof Task<?> known ? known.method().priority() : 0;
        FifoQueue level = find(priority);
        (level != null ? level : create(priority)).add(task);
    }

    @Override
    public @Nullable Object poll() {
        return take(true);
    }

    @Override
    public @Nullable Object pollPastGate() {
        return take(false);
    }

    @Override
    public boolean isEmpty() {
        Level[] seen;
        do {
            seen = levels;
            if (highestOccupied(null) != null) {
                return false;
            }
            // Re-check: the only task may be in a level that was made meanwhile.
        } while (levels != seen);
        return true;
    }

    @Override
    public int sweep() {
        int kept = 0;
        for (Level level : levels) {
            kept += level.tasks.sweep();
        }
        return kept;
    }

    @Override
    public void stamp(int now) {
        for (Level level : levels) {
            level.tasks.stamp(now);
        }
    }

    @Override
    public void peek(int most, int now, ObjIntConsumer<Object> visit) {
        for (Level level : levels) {
            level.tasks.peek(most, now, visit);
        }
    }

    private @Nullable Object take(boolean gated) {
        while (!isEmpty() && !(gated && gate.isClosed())) {
            synchronized (takers) {
                FifoQueue best = null;
                for (FifoQueue higher = highestOccupied(null); higher != null; higher = highestOccupied(best)) {
                    best = higher;
                }
                Object task = best == null ? null : gated ? best.poll() : best.pollPastGate();
                if (task != null) {
                    return task;
                }
            }
        }
        return null;
    }

    /** Returns the highest level with a task, of those above {@code floor}. */
    private @Nullable FifoQueue highestOccupied(@Nullable FifoQueue floor) {
        for (Level level : levels) {
            if (level.tasks == floor) {
                break;
            }
            if (!level.tasks.isEmpty()) {
                return level.tasks;
            }
        }
        return null;
    }

    private @Nullable FifoQueue find(int priority) {
        for (Level level : levels) {
            if (level.priority == priority) {
                return level.tasks;
            }
        }
        return null;
    }

    private synchronized FifoQueue create(int priority) {
        FifoQueue tasks = find(priority);
        if (tasks == null) {
            tasks = new FifoQueue(gate);
            Level[] more = Arrays.copyOf(levels, levels.length + 1);
            more[more.length - 1] = new Level(priority, tasks);
            Arrays.sort(more, Comparator.comparingInt(Level::priority).reversed());
            levels = more;
        }
        return tasks;
    }

    private record Level(int priority, FifoQueue tasks) {}
}
