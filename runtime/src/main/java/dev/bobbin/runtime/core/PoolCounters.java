package dev.bobbin.runtime.core;

import static dev.bobbin.runtime.thread.PaddedLongs.CELL;

import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.thread.PaddedLongs;
import dev.bobbin.runtime.worker.WorkerCounterSet;
import dev.bobbin.runtime.worker.WorkerCounters;

/**
 * A pool's counts of outcomes and of released permits. They only rise, so a sum is a lower bound at any later time. The
 * common case, a body that ends on a worker, goes to that worker's own counters; everything else is counted here, in
 * steps that allocate nothing.
 */
@SuppressWarnings("EnumOrdinal") // An index into the cells, never stored.
public final class PoolCounters {
    private static final int OUTCOMES = PaddedLongs.FIRST;
    private static final int RELEASED = PaddedLongs.FIRST + 6;
    private static final int WITHOUT_PERMIT = PaddedLongs.FIRST + PaddedLongs.STRIDE;

    // Each also counts as a submission without a permit, which saves a second increment.
    private static final int RAN_ON_CALLER = WITHOUT_PERMIT + 1;
    private static final int DISCARDED_AT_ONCE = WITHOUT_PERMIT + 2;

    /** Permits that were taken for something other than a submission. */
    private static final int EXTRA_PERMITS = WITHOUT_PERMIT + 3;

    private final long[] cells = PaddedLongs.groups(2);
    private final WorkerCounterSet workers;

    public PoolCounters(WorkerCounterSet workers) {
        this.workers = workers;
    }

    public void count(Outcome outcome) {
        increment(OUTCOMES + outcome.ordinal());
    }

    void countReleased() {
        increment(RELEASED);
    }

    /** Counts a submission that never got a permit. Those that did are counted by {@link CapacityPermits}. */
    public void countWithoutPermit() {
        increment(WITHOUT_PERMIT);
    }

    public void countRunOnCaller() {
        increment(RAN_ON_CALLER);
    }

    public void countDiscardedAtOnce() {
        increment(DISCARDED_AT_ONCE);
    }

    void countExtraPermit() {
        increment(EXTRA_PERMITS);
    }

    long released() {
        return get(RELEASED) + workers.bodies();
    }

    long outcomes(Outcome outcome) {

        long sum = get(OUTCOMES + outcome.ordinal()) + (outcome == Outcome.DISCARDED ? get(DISCARDED_AT_ONCE) : 0);
        for (WorkerCounters worker : workers.all()) {
            sum += outcome == Outcome.SUCCEEDED ? worker.succeeded() : outcome == Outcome.FAILED ? worker.failed() : 0;
        }
        return sum;
    }

    long withoutPermit() {
        return get(WITHOUT_PERMIT) + get(RAN_ON_CALLER) + get(DISCARDED_AT_ONCE);
    }

    long extraPermits() {
        return get(EXTRA_PERMITS);
    }

    long ranOnCaller() {
        return get(RAN_ON_CALLER);
    }

    private void increment(int counter) {
        long unused = (long) CELL.getAndAdd(cells, counter, 1L);
    }

    private long get(int counter) {
        return (long) CELL.getVolatile(cells, counter);
    }
}
