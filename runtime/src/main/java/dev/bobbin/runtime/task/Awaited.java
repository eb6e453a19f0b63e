package dev.bobbin.runtime.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an unfinished task is waiting for, as far as Bobbin can see. It is a hint, read while everything runs on. */
public final class Awaited {
    private static final int MAX_FUTURES = 1_000;

    /** Where a search ends, unless it finds a wait for time first. */
    public enum Until {
        ANY_TASK,
        A_TASK_THAT_HAS_NOT_STARTED,
        THE_END
    }

    private @Nullable Task<?> nearest;
    private boolean time;
    private boolean endedEarly;
    private long fingerprint;

    private Awaited() {}

    public static Awaited by(Task<?> root, Until until) {
        Awaited awaited = new Awaited();
        List<BobbinFuture<?>> found = new ArrayList<>(2);
        Set<BobbinFuture<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>(2));
        seen.add(root);
        if (!root.addPendingStage(found)) {
            root.addSources(found);
        }
        for (int i = 0; i < found.size() && !awaited.endedEarly; i++) {
            BobbinFuture<?> next = found.get(i);
            if (!next.isDone() && seen.add(next)) {
                awaited.endedEarly = awaited.endsAt(next, until) || seen.size() == MAX_FUTURES;
                if (!awaited.endedEarly) {
                    next.addSources(found);
                }
            }
        }
        return awaited;
    }

    /** Returns the nearest other task that it depends on. */
    public @Nullable Task<?> nearest() {
        return nearest;
    }

    /** Returns whether it waits for a retry, a rate, a batch's delay or a timer. */
    public boolean isTime() {
        return time;
    }

    /** Returns whether the search found such a wait, or what it was to look for, or too much to look through. */
    public boolean endedEarly() {
        return endedEarly;
    }

    /** Returns a number that changes when the futures do that the task depends on. */
    public long fingerprint() {
        return fingerprint;
    }

    private boolean endsAt(BobbinFuture<?> future, Until until) {
        fingerprint += System.identityHashCode(future);
        if (!(future instanceof Task<?> task)) {
            time = future instanceof ForeignStage<?> foreign && foreign.waitsForTimer();
            return time;
        }
        nearest = nearest != null ? nearest : task;
        TaskHooks hooks = task.hooks();
        time = task.isScheduled() || (hooks != null && hooks.waitsForTime());
        return time || until == Until.ANY_TASK || (until != Until.THE_END && !task.hasLeftQueue());
    }
}
