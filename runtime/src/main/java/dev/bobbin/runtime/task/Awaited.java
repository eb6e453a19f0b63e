package dev.bobbin.runtime.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What an unfinished task is waiting for, as far as Bobbin can see. It is a hint, read while everything runs on. */
public final class Awaited {
    private static final int MAX_FUTURES = 1_000;
    private static final int MAX_GUESSES = 32;
    private static final String DELAYED_EXECUTOR = "java.util.concurrent.CompletableFuture$DelayedExecutor";

    /** Where a search ends, unless it finds a wait for time first. */
    public enum Until {
        ANY_TASK,
        A_TASK_THAT_HAS_NOT_STARTED,
        THE_END
    }

    private final Set<BobbinFuture<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private @Nullable Task<?> nearest;
    private boolean time;
    private boolean endedEarly;
    private long fingerprint;

    private Awaited() {}

    public static Awaited by(Task<?> root, Until until) {
        Awaited awaited = new Awaited();
        List<BobbinFuture<?>> found = new ArrayList<>(2);
        List<BobbinFuture<?>> guessed = new ArrayList<>(0);
        awaited.seen.add(root);
        if (!root.addPendingStage(found)) {
            root.addSources(found);
        }
        awaited.search(found, until, guessed);
        // The task may not be waiting for the calls on a trail at all, so none of them is named.
        Task<?> certain = awaited.nearest;
        awaited.search(guessed, Until.THE_END, guessed);
        awaited.nearest = certain;
        awaited.seen.clear();
        return awaited;
    }

    private void search(List<BobbinFuture<?>> found, Until until, List<BobbinFuture<?>> guessed) {
        for (int i = 0; i < found.size() && !endedEarly; i++) {
            BobbinFuture<?> next = found.get(i);
            if (!next.isDone() && seen.add(next)) {
                endedEarly = endsAt(next, until, guessed) || seen.size() == MAX_FUTURES;
                if (!endedEarly) {
                    next.addSources(found);
                }
            }
        }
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

    private boolean endsAt(BobbinFuture<?> future, Until until, List<BobbinFuture<?>> guessed) {
        fingerprint += System.identityHashCode(future);
        if (!(future instanceof Task<?> task)) {
            TimerTrail trail = future instanceof ForeignStage<?> foreign ? foreign.trail() : null;
            if (trail != null) {
                trail.addCalls(guessed, MAX_GUESSES - guessed.size());
            }
            Executor executor = future instanceof Stage<?> stage ? stage.awaitedExecutor() : null;
            time = (trail != null && trail.hasPending())
                    || (executor != null && executor.getClass().getName().equals(DELAYED_EXECUTOR));
            return time;
        }
        nearest = nearest != null ? nearest : task;
        TaskHooks hooks = task.hooks();
        time = task.isScheduled() || (hooks != null && hooks.waitsForTime());
        return time || until == Until.ANY_TASK || (until != Until.THE_END && !task.hasLeftQueue());
    }
}
