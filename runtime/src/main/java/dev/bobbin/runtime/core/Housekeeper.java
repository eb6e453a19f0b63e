package dev.bobbin.runtime.core;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.thread.StackGuard;
import dev.bobbin.runtime.thread.Threads;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that is not a daemon: it keeps the JVM up while the Bobbin has work or a schedule, and no longer.
 * Meanwhile it does the periodic chores.
 *
 * <p>Whoever adds work then re-checks that the housekeeper is present. The housekeeper, to leave, says that it is not
 * and then re-checks for work.
 */
public final class Housekeeper implements Runnable {
    private static final long TICK_NANOS = 100_000_000;

    /**
     * After a tick that found no task. Under light traffic, quicker ticks would cost a tenth as much as the tasks. One
     * such interval without a task ends the housekeeper, so the JVM can end within two.
     */
    private static final long SLOW_TICK_NANOS = 300_000_000;

    // Interned now: a literal becomes an object at its first use, which here may be on a full heap.
    private static final String UPKEEP = "Bobbin's upkeep".intern();
    private static final String STARTING = "Starting the housekeeper's thread".intern();

    /** The Bobbin, as the housekeeper sees it. */
    public interface Chores {
        /** Returns whether any task is waiting or running. */
        boolean tick();

        /** Returns a count that rises whenever work enters a pool. */
        long arrivals();

        /** Returns whether anything is scheduled, waiting or running. */
        boolean hasWork();

        /** Called before the housekeeper leaves: for now, or if {@code closed}, for good. */
        void beforeLeaving(boolean closed);
    }

    private final Chores chores;
    private final ThreadFactory threads;
    private final Log log;
    private volatile boolean present;
    private @Nullable Thread thread;

    /** Null until the Bobbin has closed; then the workers that called {@code close} and have their tasks to finish. */
    private volatile @Nullable List<Thread> lastWorkers;

    public Housekeeper(Chores chores, ThreadFactory threads, Log log, boolean needed) {
        this.chores = chores;
        this.threads = threads;
        this.log = log;
        this.present = !needed;
    }

    /** Throws nothing but a {@link StackOverflowError}. */
    public void ensurePresent() {
        if (!present) {
            start();
        }
    }

    /** Ends the housekeeper for good, once these threads have ended. Returns its thread, if it has had one. */
    public synchronized @Nullable Thread stopAfter(List<Thread> workers) {
        lastWorkers = workers;
        LockSupport.unpark(thread);
        return thread;
    }

    private synchronized void start() {
        if (present || lastWorkers != null) {
            present = true;
            return;
        }
        StackGuard.checkDeep();
        try {
            Thread started = threads.newThread(this);
            started.start();
            thread = started;
            present = true;
        } catch (Throwable e) {
            // The task may well run all the same. The next one tries again.
            logIfPossible(STARTING, e);
        }
    }

    @Override
    public void run() {
        long seen = -1;
        long interval = TICK_NANOS;
        while (awaitTick(interval)) {
            try {
                boolean busy = chores.tick();
                long arrivals = chores.arrivals();
                if (interval == SLOW_TICK_NANOS && arrivals == seen && !chores.hasWork() && tryLeave(seen)) {
                    return;
                }
                seen = arrivals;
                interval = busy ? TICK_NANOS : SLOW_TICK_NANOS;
            } catch (OutOfMemoryError e) {
                // A full heap is the application's to report, and even a log line needs memory. The next tick tries
                // again.
            } catch (Throwable e) {
                logIfPossible(UPKEEP, e);
            }
        }
        chores.beforeLeaving(true);
        Threads.join(requireNonNull(lastWorkers), Long.MAX_VALUE);
    }

    private boolean awaitTick(long nanos) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0 && lastWorkers == null; left = end - System.nanoTime()) {
            Thread.interrupted();
            LockSupport.parkNanos(this, left);
        }
        return lastWorkers == null;
    }

    private boolean tryLeave(long arrivals) {
        chores.beforeLeaving(false);
        synchronized (this) {
            boolean stays = true;
            try {
                present = false;
                stays = chores.hasWork() || chores.arrivals() != arrivals;
            } finally {
                present = stays;
            }
            return !stays;
        }
    }

    private void logIfPossible(String what, Throwable failure) {
        try {
            log.failure("bobbin", what, failure);
        } catch (VirtualMachineError e) {
            // There is nowhere else to say it.
        }
    }
}
