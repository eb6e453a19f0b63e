package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.thread.StackGuard;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A thread's wait for a future. Any thread first waits briefly. One from outside then blocks as the JDK has it. One that
 * is inside a task blocks with this demand spread, and also wakes if the wait turns out to be hopeless.
 */
public final class Wait extends Demand {
    static final long UNTIMED = Long.MAX_VALUE;

    private final RunContext waiter;
    private final List<BobbinFuture<?>> running;
    private final boolean timed;

    /** Completed when the wait is over: with the reason, if it has to fail. */
    private final CompletableFuture<@Nullable String> over = new CompletableFuture<>();

    /**
     * Whether this wait may leave a part of its search to another. It needs a turn that is free to lend, and must hold
     * no key or limit: every cycle through a blocked call goes through such a holder, whose own wait finds it.
     */
    private final boolean interchangeable;

    /** The blocked call that this wait is for, if it has one. */
    private final @Nullable Task<?> blockedCall;

    /** The watchers of that call, if this wait began as their leader. */
    private @Nullable Watchers led;

    private @Nullable Wait outer;

    private Wait(BobbinFuture<?> future, RunContext waiter, List<BobbinFuture<?>> running, boolean timed) {
        super(future, running);
        this.waiter = waiter;
        this.running = running;
        this.timed = timed;
        this.interchangeable = waiter.hasFreeTurn() && !anyBlocksOthers(running);
        this.blockedCall = Stage.firstSource(future) instanceof Task<?> call && call.isBlocked() ? call : null;
    }

    private static boolean anyBlocksOthers(List<BobbinFuture<?>> futures) {
        for (BobbinFuture<?> future : futures) {
            if (future instanceof Task<?> task && task.blocksOthers()) {
                return true;
            }
        }
        return false;
    }

    /** Returns when the future is done, or when all that is left is to block on it. */
    static void join(BobbinFuture<?> future) {
        Wait wait = prepare(future, false);
        if (wait != null) {
            try {
                wait.begin().join();
            } finally {
                wait.end();
            }
        }
    }

    /** As {@link #join}, for at most {@code nanos}. Returns how much of that time is left. */
    static long await(BobbinFuture<?> future, long nanos) throws InterruptedException, ExecutionException {
        Wait wait = Thread.currentThread().isInterrupted() ? null : prepare(future, nanos != UNTIMED);
        if (wait == null) {
            return nanos;
        }
        try {
            if (nanos == UNTIMED) {
                wait.begin().get();
            } else {
                wait.begin().get(nanos, TimeUnit.NANOSECONDS);
            }
        } catch (TimeoutException e) {
            // The caller looks at the future once more.
        } finally {
            wait.end();
        }
        return 0;
    }

    /** Has {@code run} run each queued task that {@code future} depends on, for as long as it says that it has run one. */
    public static void runSources(Future<?> future, Predicate<Task<?>> run) {
        while (future instanceof Task<?> task && task.isQueued() && run.test(task)) {}
        if (!(future instanceof BobbinFuture<?> root)
                || root.isDone()
                || (root instanceof Task<?> task && task.isRunning())) {
            return;
        }
        Set<BobbinFuture<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<BobbinFuture<?>> stack = new ArrayList<>(List.of(root));
        while (!stack.isEmpty() && !root.isDone()) {
            int top = stack.size() - 1;
            BobbinFuture<?> next = stack.get(top);
            while (next instanceof Task<?> task && task.isQueued() && run.test(task)) {}
            // It stays below its sources, since running those may queue it or give it another.
            pushSources(next, stack);
            stack.subList(top + 1, stack.size()).removeIf(source -> source.isDone() || !seen.add(source));
            if (stack.size() == top + 1) {
                stack.remove(top);
            }
        }
    }

    private static @Nullable Wait prepare(BobbinFuture<?> future, boolean timed) {
        RunContext waiter = RunContext.ofCallingThread();
        if (waiter != null && !timed) {
            waiter.help(future);
        }
        TaskEnvironment environment = future.environment();
        if (environment != null && !future.isDone()) {
            environment.joins().awaitBriefly(future);
        }
        if (future.isDone()) {
            return null;
        }
        Dependents.firePostponed();
        if (waiter != null) {
            StackGuard.checkShallow();
            return new Wait(future, waiter, waiter.unfinishedOnStack(), timed);
        }
        if (environment != null && !timed) {
            environment.joins().beforeUntimedWait(future);
        }
        return null;
    }

    /** Returns a future that succeeds when the target is done, or the wait has to fail. */
    private CompletableFuture<?> begin() {
        outer = waiter.currentWait();
        Watchers watchers = interchangeable && blockedCall != null ? blockedCall.watchers() : null;
        led = watchers != null && watchers.tryLead(this) ? watchers : null;
        // Its own demand first, so that of all the threads that wait for a task, the nearest lends its turn.
        spreadTo(target());
        if (led != null) {
            // Others rely on this, even if a stage in between has ended meanwhile.
            spreadTo(requireNonNull(blockedCall));
        }
        waiter.setWait(this);
        if (!isOver()) {
            // Re-check: a demand that reached one of these before this wait could be seen has to go on through it.
            running.forEach(BobbinFuture::sourcesChanged);
            waiter.waitBegan();
            TaskEnvironment environment = target().environment();
            if (environment != null && !timed && !isOver()) {
                environment.joins().beforeUntimedWait(target());
            }
        }
        return CompletableFuture.anyOf(target(), over).handle((value, failure) -> null);
    }

    private void end() {
        over.complete(null);
        withdraw();
        waiter.setWait(outer);
        waiter.waitEnded();
        stopLeading();
        String reason = over.join();
        if (reason != null && !target().isDone()) {
            throw new IllegalStateException(reason);
        }
    }

    /** Called when the wait ends or its turn is lent. Has the waits that relied on that turn search on by themselves. */
    public void stopLeading() {
        if (led != null && led.dropLeader(this) && !requireNonNull(blockedCall).isDone()) {
            blockedCall.sourcesChanged();
        }
    }

    /** Adds the future that the thread waits for, and says whether it waits for as long as that takes. */
    boolean addTarget(List<BobbinFuture<?>> sources) {
        if (isOver()) {
            return true;
        }
        sources.add(target());
        if (timed) {
            // Stands for the time limit: a future that depends on nothing.
            sources.add(new DerivedFuture<>(null));
        }
        return !timed;
    }

    /** Has this wait depend on whatever another thread is waiting for. */
    public void spreadThrough(RunContext other) {
        Wait theirs = other.currentWait();
        if (theirs != null && !theirs.isOver()) {
            spreadTo(theirs.target());
        }
    }

    /** Runs an action when the thread stops waiting, or now if it has. */
    public void whenOver(Runnable action) {
        var unused = over.thenRun(action);
    }

    boolean isStuckBehind(Collection<? extends BobbinFuture<?>> futures) {
        return !timed && !isOver() && Deadlocks.explain(target(), futures) != null;
    }

    /** Wakes the thread if the target is done. The callback that would do so may be behind one that blocks. */
    void wakeIfDone() {
        if (target().isDone()) {
            over.complete(null);
        }
    }

    /** Ends the wait with an {@link IllegalStateException}. */
    public void fail(String reason) {
        over.complete(reason);
    }

    /** True even before the thread has woken: it is about to need its turn back. */
    @Override
    public boolean isOver() {
        return over.isDone() || target().isDone();
    }

    /**
     * Waits behind one key or limit each go only as far as the call of the next, which needs all that lies beyond and
     * has a free turn of the same pool. If all went to the front, they would cost their number squared.
     */
    @SuppressWarnings("ReferenceEquality") // A pool has one environment.
    @Override
    boolean stopsAt(BobbinFuture<?> future) {
        Watchers watchers =
                interchangeable && future != blockedCall && future instanceof Task<?> call && call.isBlocked()
                        ? call.watchers()
                        : null;
        Wait leader = watchers == null ? null : watchers.leader();
        return leader != null && leader.waiter.environment() == waiter.environment();
    }

    @Override
    void reachedQueued(Task<?> task) {
        waiter.lendTurn(this, task);
    }

    @Override
    void deadlocked(String awaited) {
        String own = running.get(0) instanceof Task<?> task ? task.taskName() : "a stage's function";
        fail(awaited + " cannot be waited for here: it cannot end before " + own + " does, which is the one that waits."
                + " It needs the @OrderedBy key or the @Limit that this thread holds, or is waiting in turn. Call the"
                + " method directly, on this, or do not wait for it.");
    }
}
