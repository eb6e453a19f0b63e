package dev.bobbin.runtime.engine;

import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that is not a daemon. It exists while the Bobbin has work or a schedule, which keeps the JVM up for
 * exactly that long, and meanwhile does the periodic chores.
 *
 * <p>Whoever adds work then re-checks that the keeper is present. The keeper, to leave, says that it is not and then
 * re-checks for work.
 */
final class Keeper implements Runnable {
    private static final long TICK_NANOS = 100_000_000;

    /**
     * After a tick that found no task. Under light traffic, quicker ticks would cost a tenth as much as the tasks. One
     * such interval without a task ends the keeper, so the JVM can end within two.
     */
    private static final long SLOW_TICK_NANOS = 300_000_000;

    private final Host host;
    private final ThreadFactory threads;
    private final AtomicBoolean present;
    private @Nullable Thread thread;

    /** Null until the Bobbin has closed; then the workers that called {@code close} and have their tasks to finish. */
    private volatile @Nullable List<Thread> lastWorkers;

    Keeper(Host host, ThreadFactory threads, boolean needed) {
        this.host = host;
        this.threads = threads;
        this.present = new AtomicBoolean(!needed);
    }

    void ensurePresent() {
        if (!present.get()) {
            start();
        }
    }

    /** Ends the keeper for good, once these threads have ended. Returns its thread, if it has had one. */
    synchronized @Nullable Thread stopAfter(List<Thread> workers) {
        lastWorkers = workers;
        LockSupport.unpark(thread);
        return thread;
    }

    private synchronized void start() {
        if (present.compareAndSet(false, true) && lastWorkers == null) {
            try {
                Thread started = threads.newThread(this);
                started.start();
                thread = started;
            } catch (Throwable e) {
                // The task has been accepted and may well run. The next one tries again.
                present.set(false);
                host.log.failure("bobbin", "Starting the keeper thread", e);
            }
        }
    }

    @Override
    public void run() {
        long seen = -1;
        long interval = TICK_NANOS;
        while (awaitTick(interval)) {
            boolean busy = host.upkeep();
            long submissions = host.submissions();
            if (interval == SLOW_TICK_NANOS && submissions == seen && !host.hasWork() && tryLeave(seen)) {
                return;
            }
            seen = submissions;
            interval = busy ? TICK_NANOS : SLOW_TICK_NANOS;
        }
        host.endAlarms(true);
        List<Thread> workers = lastWorkers;
        if (workers != null) {
            Drain.join(workers, Long.MAX_VALUE);
        }
    }

    private boolean awaitTick(long nanos) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0 && lastWorkers == null; left = end - System.nanoTime()) {
            Thread.interrupted();
            LockSupport.parkNanos(this, left);
        }
        return lastWorkers == null;
    }

    private boolean tryLeave(long submissions) {
        host.endAlarms(false);
        host.log.flush(true);
        present.set(false);
        boolean workCame = host.hasWork() || host.submissions() != submissions;
        return !workCame || !present.compareAndSet(false, true);
    }
}
