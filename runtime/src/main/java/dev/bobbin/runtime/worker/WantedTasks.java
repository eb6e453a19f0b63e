package dev.bobbin.runtime.worker;

import dev.bobbin.runtime.task.Task;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The queued tasks that one wait depends on, in the order in which it needs them. It forgets those that have left the
 * queue, since any number may pass during a long wait. Guarded by its owner.
 */
final class WantedTasks {
    private static final int MIN_WORTH_PRUNING = 8;

    private final Set<Task<?>> tasks = new LinkedHashSet<>(4);
    private int pruneAt = MIN_WORTH_PRUNING;

    void add(Task<?> task) {
        if (tasks.size() >= pruneAt) {
            tasks.removeIf(old -> !old.isQueued());
            pruneAt = Math.max(MIN_WORTH_PRUNING, 2 * tasks.size());
        }
        tasks.add(task);
    }

    /** Returns the first that is still queued. */
    @Nullable
    Task<?> peek() {
        for (Iterator<Task<?>> each = tasks.iterator(); each.hasNext(); each.remove()) {
            Task<?> task = each.next();
            if (task.isQueued()) {
                return task;
            }
        }
        return null;
    }

    void remove(Task<?> task) {
        tasks.remove(task);
    }

    /** Allocates nothing, unlike {@link #peek}, and may count tasks that have left the queue. */
    boolean isEmpty() {
        return tasks.isEmpty();
    }

    void clear() {
        tasks.clear();
        pruneAt = MIN_WORTH_PRUNING;
    }
}
