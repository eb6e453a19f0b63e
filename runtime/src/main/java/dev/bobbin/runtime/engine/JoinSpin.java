package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.thread.Backoff;
import dev.bobbin.runtime.thread.Cells;
import dev.bobbin.runtime.thread.SpinBudget;
import dev.bobbin.runtime.thread.VirtualThreads;
import dev.bobbin.runtime.worker.Workers;
import java.util.concurrent.Future;

/**
 * The spin of a caller that waits for one of a pool's futures.
 *
 * <p>Each look takes the task's cache line from the worker, which has to write it three times. After a lone call that
 * is the price of hearing soon. After a burst of calls it would have the caller trail the worker from task to task and
 * halve its speed, so the caller then looks less often.
 */
final class JoinSpin {
    private static final long LOOK_NANOS_PER_CALL = 40;
    private static final long LONGEST_LOOK_NANOS = 2_000;
    private static final int TAKEN_BEFORE = Cells.FIRST;
    private static final int LOOK_NANOS = Cells.FIRST + 1;

    private final SpinBudget budget = new SpinBudget();
    private final Places places;
    private final Workers workers;

    /** In cells, because callers write them all the time, and this object lies among others that workers read. */
    private final long[] hints = Cells.groups(1);

    JoinSpin(Places places, Workers workers) {
        this.workers = workers;
        this.places = places;
    }

    /** Returns whether the future is done. */
    boolean await(Future<?> future) {
        long interval = lookNanos();
        // For a lone call to a sleeping pool, spinning through the worker's wake-up costs more than parking does.
        if ((interval == LOOK_NANOS_PER_CALL && workers.wereAsleep())
                || VirtualThreads.isCurrent()
                || !budget.allows()) {
            return false;
        }
        long now = System.nanoTime();
        long end = now + SpinBudget.SPIN_NANOS;
        do {
            now = Backoff.spinUntil(now + interval);
            if (future.isDone()) {
                budget.paid();
                return true;
            }
        } while (now - end < 0);
        budget.wasted();
        return false;
    }

    private long lookNanos() {
        long taken = places.takenHint();
        long burst = taken - hints[TAKEN_BEFORE];
        if (burst > 0) {
            hints[TAKEN_BEFORE] = taken;
            hints[LOOK_NANOS] = Math.min(burst * LOOK_NANOS_PER_CALL, LONGEST_LOOK_NANOS);
        }
        return hints[LOOK_NANOS];
    }
}
