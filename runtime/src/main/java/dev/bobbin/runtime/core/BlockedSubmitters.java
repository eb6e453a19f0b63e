package dev.bobbin.runtime.core;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The callers that are blocked on a full pool. One joins the list and then re-checks for a permit; whoever releases a
 * permit then looks for a waiter. One waiter is woken at a time, and it wakes the next as it leaves if there is still room.
 *
 * <p>Workers release permits without a fence, which would cost every task for the sake of a few. So a permit released
 * at the very moment of joining can escape both sides, and a waiter that has just joined looks once more by itself.
 */
public final class BlockedSubmitters {
    private static final long SECOND_LOOK_NANOS = 1_000_000;

    /** So much room, released during one wake-up, means a flood of tiny tasks. */
    private static final int FLOOD_ROOM = 64;

    private final CapacityPermits permits;

    /** The list is a ring through this link, longest waiting first. */
    private final Waiter ring = new Waiter();

    /** Whether a release has to wake someone. */
    private volatile boolean awaited;

    public BlockedSubmitters(CapacityPermits permits) {
        this.permits = permits;
    }

    /** Blocks until {@code tryEnter} says yes. Returns false if the time runs out, or the thread is interrupted, first. */
    public boolean await(BooleanSupplier tryEnter, long nanos) {
        Waiter self = new Waiter();
        self.thread = Thread.currentThread();
        long start = System.nanoTime();
        boolean entered = false;
        try {
            while (true) {
                boolean looksAgain = join(self);
                entered = tryEnter.getAsBoolean();
                long left = nanos - (System.nanoTime() - start);
                if (entered || left <= 0 || Thread.currentThread().isInterrupted()) {
                    return entered;
                }
                LockSupport.parkNanos(this, looksAgain ? Math.min(SECOND_LOOK_NANOS, left) : left);
            }
        } finally {
            leave(self, entered);
        }
    }

    /** Wakes the longest waiter, unless another is on its way. */
    void wakeOne() {
        if (!awaited) {
            return;
        }
        Waiter first;
        synchronized (this) {
            first = ring.next;
            if (!awaited || first == ring) {
                return;
            }
            awaited = false;
        }
        LockSupport.unpark(first.thread);
    }

    public synchronized void wakeAll() {
        for (Waiter waiter = ring.next; waiter != ring; waiter = waiter.next) {
            LockSupport.unpark(waiter.thread);
        }
    }

    /** Returns whether a release may have been missed just now. */
    private synchronized boolean join(Waiter waiter) {
        boolean fresh = waiter.next == waiter;
        if (fresh) {
            waiter.previous = ring.previous;
            waiter.next = ring;
            ring.previous.next = waiter;
            ring.previous = waiter;
        }
        waiter.looksAgain = fresh || !awaited;
        awaited = true;
        return waiter.looksAgain;
    }

    /** Passes on a wake-up that was good for more than one, or that this waiter has not used. */
    private void leave(Waiter waiter, boolean entered) {
        synchronized (this) {
            waiter.previous.next = waiter.next;
            waiter.next.previous = waiter.previous;
            // In a flood, more producers would only take the processors from the workers. They will look soon enough.
            awaited = ring.next != ring && !(entered && ring.next.looksAgain && !permits.isFull(-FLOOD_ROOM));
        }
        if (!entered || !permits.isFull(0)) {
            wakeOne();
        }
    }

    private static final class Waiter {
        @Nullable
        Thread thread;

        Waiter previous = this;
        Waiter next = this;

        /** Whether it is in the short park before its second look. */
        boolean looksAgain;
    }
}
