package dev.bobbin.testing;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.driver.ManualScheduler;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides when the runtime runs a task and when it fires its timers. */
final class TestDriver implements ManualScheduler, Bobbin.Customizer {
    private static final int MOST_TASKS_IN_A_ROW = 1_000_000;
    private static final long NAP_NANOS = 1_000_000;

    private final VirtualTime time;
    private final Duration patience;
    private final Consumer<String> onRunaway;

    @SuppressWarnings("NullAway.Init") // Set by attach, before anything else is called.
    private volatile Controls controls;

    private volatile boolean immediate = true;

    /** Tasks that fall due together are all queued before any runs, so that their priorities count. */
    private volatile @Nullable Thread firing;

    /**
     * @param patience how long, in real time, an untimed wait may depend on other threads
     * @param onRunaway stops the tasks when they never run out; it is told why
     */
    TestDriver(VirtualTime time, Duration patience, Consumer<String> onRunaway) {
        this.time = time;
        this.patience = patience;
        this.onRunaway = onRunaway;
    }

    Controls controls() {
        return controls;
    }

    void setImmediate(boolean immediate) {
        this.immediate = immediate;
        workArrived();
    }

    int runAll() {
        return runWhileUnfinished(null);
    }

    /** Stops at each timer on the way, so that everything happens at its own time. */
    void advanceTo(long end, boolean evenIfStepwise) {
        while (true) {
            long next = fireTimers();
            if ((immediate || evenIfStepwise) && runAll() > 0) {
                continue; // Those tasks may have armed an earlier timer.
            }
            if (time.nanos() >= end) {
                return;
            }
            time.moveTo(Math.min(next, end));
        }
    }

    /** The builder knows this customizer by its type. */
    @Override
    public void customize(Bobbin.Builder builder) {}

    @Override
    public boolean passTimeTo(long nanos) {
        time.moveTo(nanos);
        return true;
    }

    @Override
    public void attach(Controls controls) {
        this.controls = controls;
    }

    @Override
    public long nanoTime() {
        return time.nanos();
    }

    @Override
    public Clock wallClock() {
        return time.wallClock(ZoneOffset.UTC);
    }

    /** In priority order, which is FIFO for calls without one, so that any facade can be created. */
    @Override
    public PoolSpec undefinedPool(String name) {
        return PoolSpec.io(name).queueOrder(QueueOrder.PRIORITY);
    }

    @Override
    public void workArrived() {
        if (immediate && firing != Thread.currentThread()) {
            runAll();
        }
    }

    @Override
    public void beforeWaiting(Future<?> future) {
        runWhileUnfinished(future);
    }

    /** Never moves the clock: that would time out a call which another thread is about to complete. */
    @Override
    public void awaitUntimed(Future<?> future) {
        long start = System.nanoTime();
        while (!future.isDone() && !Thread.currentThread().isInterrupted()) {
            if (System.nanoTime() - start > patience.toNanos()) {
                throw new AssertionError("This wait would never end: no task can run, and no other thread completed the"
                        + " future within " + patience.toSeconds() + " s. If it depends on a delay or a timeout, call"
                        + " TestBobbin.advance first; if on a paused pool, resume it. To wait longer for another"
                        + " thread, use get(timeout, unit).");
            }
            LockSupport.parkNanos(future, NAP_NANOS);
            runWhileUnfinished(future);
        }
    }

    private int runWhileUnfinished(@Nullable Future<?> future) {
        int ran = 0;
        while (!finishes(future) && controls.runNextTask()) {
            if (++ran % MOST_TASKS_IN_A_ROW == 0) {
                immediate = false; // Stopping a pool signals its workers, which would start the series again.
                onRunaway.accept(ran + " tasks ran in a row and more keep coming, so the pools were stopped. For a task"
                        + " that submits itself for ever, use stepwise() and runNext().");
            }
        }
        return ran;
    }

    private boolean finishes(@Nullable Future<?> future) {
        if (future == null) {
            return false;
        }
        controls.runTasksBehind(future);
        return future.isDone();
    }

    private long fireTimers() {
        Thread outer = firing;
        firing = Thread.currentThread();
        try {
            return controls.fireDueTimers();
        } finally {
            firing = outer == Thread.currentThread() ? outer : null;
        }
    }
}
