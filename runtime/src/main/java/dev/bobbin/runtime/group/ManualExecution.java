package dev.bobbin.runtime.group;

import dev.bobbin.pool.FailureHandler;
import dev.bobbin.runtime.core.ExecutionMode;
import dev.bobbin.runtime.driver.ManualScheduler;
import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.failure.UnreadFailures;
import dev.bobbin.runtime.task.JoinSupport;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.Wait;
import dev.bobbin.runtime.timer.Timer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Does the workers' job for a {@link ManualScheduler}, on whichever thread asks. One task may run inside another, which
 * stands for running beside it, so a pool still has no more tasks under way than it may have threads.
 */
final class ManualExecution implements ExecutionMode, JoinSupport, ManualScheduler.Controls {
    /** A task that submits its successor would otherwise nest until the stack overflowed. */
    private static final int MAX_DEPTH = 64;

    private final ManualScheduler scheduler;

    /** The timeout executor, and then the users' pools. */
    private final List<PoolParts> pools;

    private final UnreadFailures unread;
    private final Log log;
    private final Timer timer;

    /** The pool of each task that is under way. Guarded by this object's monitor. */
    private final List<PoolParts> underWay = new ArrayList<>();

    private ManualExecution(ManualScheduler scheduler, List<PoolParts> pools, UnreadFailures unread, Log log) {
        this.scheduler = scheduler;
        this.pools = pools;
        this.unread = unread;
        this.log = log;
        this.timer = new Timer(scheduler::nanoTime);
    }

    /** Returns the interface, so that a Bobbin with threads does not load this class. */
    static ExecutionMode attachedTo(ManualScheduler scheduler, List<PoolParts> pools, UnreadFailures unread, Log log) {
        ManualExecution execution = new ManualExecution(scheduler, pools, unread, log);
        scheduler.attach(execution);
        return execution;
    }

    // What the pools ask.

    @Override
    public boolean hasThreads() {
        return false;
    }

    @Override
    public Timer timer() {
        return timer;
    }

    @Override
    public Clock wallClock() {
        return scheduler.wallClock();
    }

    @Override
    public JoinSupport joinSupport(JoinSupport spin) {
        return this;
    }

    @Override
    public boolean takeOverWork() {
        scheduler.workArrived();
        return true;
    }

    @Override
    public boolean awaitProgress(long pauseNanos, long until, boolean timePasses) {
        if (runNextTask()) {
            return true;
        }
        if (!timePasses) {
            return false;
        }
        long before = Quiescence.arrivals(pools);
        long next = fireDueTimers();
        return Quiescence.arrivals(pools) != before
                || runNextTask()
                || (next <= until && next != Long.MAX_VALUE && scheduler.passTimeTo(next));
    }

    @Override
    public void awaitBriefly(Future<?> future) {
        scheduler.beforeWaiting(future);
    }

    @Override
    public void beforeUntimedWait(Future<?> future) {
        scheduler.awaitUntimed(future);
    }

    // What the scheduler asks.

    @Override
    public boolean runNextTask() {
        for (PoolParts pool : pools) {
            if (run(pool, take(pool, MAX_DEPTH))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void runTasksBehind(Future<?> future) {
        Wait.runSources(future, this::runTowards);
    }

    @Override
    public long fireDueTimers() {
        PoolParts timeoutExecutor = pools.get(0);
        long next;
        do {
            next = timer.fireDue();
        } while (run(timeoutExecutor, take(timeoutExecutor, Integer.MAX_VALUE)));
        return next;
    }

    @Override
    public void reportUnread() {
        unread.reportAll();
    }

    @Override
    public void copyLoggedFailuresTo(FailureHandler handler) {
        log.copyFailuresTo(handler);
    }

    /** Runs a task that someone waits for, or the one at the head of its queue. Returns false if neither may start. */
    @SuppressWarnings("ReferenceEquality") // A pool has one environment.
    private boolean runTowards(Task<?> task) {
        for (PoolParts pool : pools) {
            if (pool.environment() == task.environment()) {
                return run(pool, overtake(pool) ? task : take(pool, Integer.MAX_VALUE));
            }
        }
        return false;
    }

    /**
     * A waiting task gets what it waits for first, since an unrelated task run on top of it could wait for it in turn.
     * Only a free single thread keeps its order, because there the order can be relied on.
     */
    private synchronized boolean overtake(PoolParts pool) {
        boolean overtakes = !underWay.isEmpty()
                && !pool.queue().isPaused()
                && (pool.pool().spec().maxThreads() > 1 || underWay.contains(pool));
        if (overtakes) {
            underWay.add(pool);
        }
        return overtakes;
    }

    private synchronized @Nullable Object take(PoolParts pool, int deepest) {
        if (underWay.size() >= deepest
                || Collections.frequency(underWay, pool) >= pool.pool().spec().maxThreads()) {
            return null;
        }
        Object entry;
        do {
            entry = pool.queue().poll();
        } while (entry instanceof Task<?> task && !task.isQueued());
        if (entry != null) {
            underWay.add(pool);
        }
        return entry;
    }

    private boolean run(PoolParts pool, @Nullable Object entry) {
        if (entry == null) {
            return false;
        }
        // As on a worker, the task neither finds its caller's interrupt nor leaves one behind.
        boolean interrupted = Thread.interrupted();
        try {
            RunContext.runQueuedOnCaller(pool.environment(), entry);
        } finally {
            Thread.interrupted();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            synchronized (this) {
                underWay.remove(pool);
            }
        }
        pool.environment().scheduler().finished(null);
        return true;
    }
}
