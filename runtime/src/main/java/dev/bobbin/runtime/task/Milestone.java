package dev.bobbin.runtime.task;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A point on a task's way that a thread can wait for, as it would for the task. */
public final class Milestone extends DerivedFuture<@Nullable Object> {
    private final Task<?> task;

    public Milestone(Task<?> task) {
        super(task.environment());
        this.task = task;
    }

    @SuppressWarnings("NullAway") // Its value is a Void.
    public void reach() {
        complete(null);
    }

    @Override
    boolean addSources(List<BobbinFuture<?>> sources) {
        sources.add(task);
        return true;
    }

    /** Only the task's progress completes it. */
    @Override
    void abandon(ArrayDeque<BobbinFuture<?>> abandoned) {}
}
