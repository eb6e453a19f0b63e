package dev.bobbin.runtime.queue;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps shells from piling up in a queue that nobody is taking from. It sweeps when the new shells are half as many as
 * the slots that the last sweep left, so each shell costs constant time, and shells never outweigh the rest for long.
 */
public final class Sweeper {
    private static final int FEWEST_WORTH_A_SWEEP = 1_024;

    private final TaskQueue queue;
    private final AtomicInteger shells = new AtomicInteger();
    private volatile int sweepAt = FEWEST_WORTH_A_SWEEP;

    public Sweeper(TaskQueue queue) {
        this.queue = queue;
    }

    /** Notes that an entry has become a shell, or will. */
    public void noteShell() {
        int count = shells.incrementAndGet();
        if (count >= sweepAt && shells.compareAndSet(count, 0)) {
            sweepNow();
        }
    }

    public synchronized void sweepNow() {
        sweepAt = Math.max(FEWEST_WORTH_A_SWEEP, queue.sweep() / 2);
    }
}
