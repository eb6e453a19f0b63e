package dev.bobbin.runtime.core;

import dev.bobbin.runtime.task.JoinSupport;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.Wait;
import dev.bobbin.runtime.thread.PaddedLongs;
import dev.bobbin.runtime.thread.SpinBudget;
import dev.bobbin.runtime.thread.SpinWait;
import dev.bobbin.runtime.thread.VirtualThreads;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/**
 * The short wait of a caller for one of a pool's futures, before it blocks. How to wait depends on the burst: the calls
 * submitted since the last wait.
 *
 * <p>Each look takes the task's cache line from the worker, which has to write it three times. After a lone call that
 * is the price of hearing soon. After a burst it would have the caller trail the worker from task to task and halve its
 * speed, so the caller looks less often. And through a long burst every spin would succeed, while taking a processor
 * that the workers need, so the caller then parks and collects the results in batches.
 */
public final class JoinSpin implements JoinSupport {
    private static final long LOOK_NANOS_PER_CALL = 15;

    /**
     * How long a spin may go on while a worker is on standby. The pool then has a processor to spare, and blocking would
     * end the standby, for a wait that is long only because each call has stages of its own to queue.
     */
    private static final long STREAM_NANOS_PER_CALL = 3_000;

    /** From this size on, a burst is long. */
    private static final long LONG_BURST = 50;

    /** With fewer tasks left, the workers would be done, and asleep, before a parked caller was back. */
    private static final long LONG_BACKLOG = 256;

    /** As short as a timed park can be. */
    private static final long PARK_NANOS = 1_000;

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private static final int TAKEN_BEFORE = PaddedLongs.FIRST;
    private static final int BURST = PaddedLongs.FIRST + 1;
    private static final int FIRST_WAIT_AT = PaddedLongs.FIRST + 2;

    private final SpinBudget budget = new SpinBudget();
    private final CapacityPermits permits;

    @SuppressWarnings("NullAway.Init") // Set before the pool has a task.
    private WorkerSet workers;

    /** In cells, because callers write them all the time, and this object lies among others that workers read. */
    private final long[] hints = PaddedLongs.groups(1);

    public JoinSpin(CapacityPermits permits) {
        this.permits = permits;
    }

    /** Gives the pool's workers, which cannot be made before this. */
    public void setWorkers(WorkerSet workers) {
        this.workers = workers;
    }

    @Override
    public void awaitBriefly(Future<?> future) {
        if (!await(future)) {
            workers.callerBlocks();
        }
    }

    @Override
    public void awaitedFromOtherPool(Wait waiting, Task<?> queued) {
        workers.awaitedFromOtherPool(waiting, queued);
    }

    /** Returns whether the future is done. */
    private boolean await(Future<?> future) {
        if (future instanceof Task<?> task && task.isHandedOff()) {
            return false;
        }
        long now = System.nanoTime();
        long burst = burst(now);
        // For a lone call to a sleeping pool, spinning through the worker's wake-up costs more than parking does.
        if ((burst == 1 && workers.wereAsleep()) || VirtualThreads.isCurrent()) {
            return false;
        }
        if (burst == LONG_BURST
                && now - hints[FIRST_WAIT_AT] > SpinBudget.SPIN_NANOS
                && workers.awake() >= PROCESSORS
                && permits.held() > LONG_BACKLOG) {
            LockSupport.parkNanos(future, PARK_NANOS);
            return future.isDone();
        }
        return budget.allows() && spin(future, now, burst);
    }

    private boolean spin(Future<?> future, long start, long burst) {
        long interval = burst * LOOK_NANOS_PER_CALL;
        long now = start;
        do {
            now = SpinWait.spinUntil(now + interval);
            if (future.isDone()) {
                budget.paid();
                return true;
            }
        } while (now - start < SpinBudget.SPIN_NANOS
                || (now - start < burst * STREAM_NANOS_PER_CALL && workers.hasStandby()));
        budget.wasted();
        return false;
    }

    /** Returns the size of the latest burst, up to {@link #LONG_BURST}. */
    private long burst(long now) {
        long taken = permits.takenHint();
        long since = taken - hints[TAKEN_BEFORE];
        if (since > 0) {
            hints[TAKEN_BEFORE] = taken;
            hints[BURST] = Math.min(since, LONG_BURST);
            hints[FIRST_WAIT_AT] = now;
        }
        return hints[BURST];
    }
}
