package dev.bobbin.runtime.queue;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps tombstones from piling up in a queue that nobody is taking from. It sweeps when the new tombstones are half as many as
 * the slots that the last sweep left, so each tombstone costs constant time, and tombstones never outweigh the rest for long.
 */
public final class TombstoneSweeper {
    private static final int MIN_WORTH_A_SWEEP = 1_024;

    private final TaskQueue queue;
    private final AtomicInteger tombstones = new AtomicInteger();
    private volatile int sweepAt = MIN_WORTH_A_SWEEP;

    public TombstoneSweeper(TaskQueue queue) {
        this.queue = queue;
    }

    /** Notes that an entry has become a tombstone, or will. */
    public void onTombstone() {
        int count = tombstones.incrementAndGet();
        if (count >= sweepAt && tombstones.compareAndSet(count, 0)) {
            sweepNow();
        }
    }

    public synchronized void sweepNow() {
        sweepAt = Math.max(MIN_WORTH_A_SWEEP, queue.sweep() / 2);
    }
}
