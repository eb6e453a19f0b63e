package dev.bobbin.runtime.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One waiter's need of a future, which marks every unfinished future that this one depends on. */
public abstract class Demand {
    private final BobbinFuture<?> target;

    /** What cannot end before the target does. */
    private final List<BobbinFuture<?>> origins;

    /** What the marked futures hold, so that they keep no waiter alive once it has {@linkplain #withdraw withdrawn}. */
    private final AtomicReference<@Nullable Demand> mark = new AtomicReference<>(this);

    /** Whether the target depends on an origin, so that any later change may take away its last other way of ending. */
    private volatile boolean circular;

    Demand(BobbinFuture<?> target, List<BobbinFuture<?>> origins) {
        this.target = target;
        this.origins = origins;
    }

    /** Returns whether the waiter has stopped waiting. The marks that it leaves then mean nothing. */
    public abstract boolean isOver();

    /** The target depends on an origin, through the task of this name. */
    abstract void deadlocked(String awaited);

    /** The target depends on a task that is waiting for a worker. May be called more than once for it. */
    void reachedQueued(Task<?> task) {}

    /** Returns whether another demand does this one's job beyond a future. */
    boolean stopsAt(BobbinFuture<?> future) {
        return false;
    }

    /** Called once the demand is over. */
    final void withdraw() {
        mark.set(null);
    }

    final BobbinFuture<?> target() {
        return target;
    }

    final void spreadTo(BobbinFuture<?> future) {
        if (visit(future)) {
            spreadFrom(future);
        }
    }

    /** Marks what a future that has the mark depends on, sources before their later siblings. */
    final void spreadFrom(BobbinFuture<?> marked) {
        boolean wasCircular = circular;
        visit(marked);
        if (stopsAt(marked)) {
            return;
        }
        List<BobbinFuture<?>> unvisited = new ArrayList<>();
        pushSources(marked, unvisited);
        while (!unvisited.isEmpty() && !isOver()) {
            BobbinFuture<?> next = unvisited.remove(unvisited.size() - 1);
            if (visit(next) && !stopsAt(next)) {
                pushSources(next, unvisited);
            }
        }
        if (wasCircular && !isOver()) {
            checkForDeadlock();
        }
    }

    private void checkForDeadlock() {
        String awaited = Deadlocks.explain(target, origins);
        if (awaited != null) {
            deadlocked(awaited);
        }
    }

    static void pushSources(BobbinFuture<?> future, List<BobbinFuture<?>> stack) {
        int before = stack.size();
        future.addSources(stack);
        Collections.reverse(stack.subList(before, stack.size()));
    }

    /** Returns whether the future is newly marked. Marking comes first: the future's state is the re-check. */
    private boolean visit(BobbinFuture<?> future) {
        if (isOver()) {
            return false;
        }
        if (origins.contains(future)) {
            circular = true;
            checkForDeadlock();
            return false;
        }
        Watchers watchers = future.watchers();
        boolean fresh = watchers != null && watchers.add(mark);
        if (future instanceof Task<?> task && task.isQueued()) {
            reachedQueued(task);
        }
        return fresh;
    }
}
