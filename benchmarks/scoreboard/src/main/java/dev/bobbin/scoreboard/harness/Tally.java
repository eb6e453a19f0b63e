package dev.bobbin.scoreboard.harness;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts finished tasks for a nanosecond or two each. A thread with a low id owns a cache line and needs no atomic
 * update. Only competitors that start a thread for each task run out of low ids, and they share an adder.
 */
public final class Tally {
    private static final int OWNERS = 128;
    private static final int STRIDE = 16;

    // The first line stays empty because it shares a cache line with the array's length; no thread has id 0.
    private final AtomicLongArray owned = new AtomicLongArray(OWNERS * STRIDE);
    private final LongAdder shared = new LongAdder();

    public void increment() {
        long id = Thread.currentThread().getId();
        if (id < OWNERS) {
            int slot = (int) id * STRIDE;
            owned.setOpaque(slot, owned.getPlain(slot) + 1);
        } else {
            shared.increment();
        }
    }

    public long sum() {
        long sum = shared.sum();
        for (int slot = STRIDE; slot < OWNERS * STRIDE; slot += STRIDE) {
            sum += owned.getOpaque(slot);
        }
        return sum;
    }

    /** Waits for the last few tasks, and fails if any ran twice. */
    @SuppressWarnings("ThreadPriorityCheck") // Those tasks may be on threads that wait for this core.
    public void await(long expected) {
        while (sum() < expected) {
            Thread.yield();
        }
        Check.equal(expected, sum(), "Tasks finished");
    }
}
