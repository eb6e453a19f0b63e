package dev.bobbin.runtime.engine;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * The callers blocked on a full pool. One enlists and then re-checks for a place; whoever frees a place then looks for
 * a waiter. Waking strikes the waiter off, so one that is slow to get up costs the workers nothing more.
 *
 * <p>Workers free places without a fence, which would cost every task for the sake of a few. So a place freed at the
 * very moment of enlisting can escape both sides, and a waiter also looks again by itself, soon at first.
 */
final class Vacancies {
    static final long FIRST_LOOK_NANOS = 1_000_000;

    private final Set<Thread> waiters = new LinkedHashSet<>();
    private volatile boolean awaited;

    /** Returns false if the waiter was still on the list. */
    synchronized boolean enlist(Thread waiter) {
        awaited = true;
        return waiters.add(waiter);
    }

    synchronized void delist(Thread waiter) {
        waiters.remove(waiter);
        awaited = !waiters.isEmpty();
    }

    synchronized void wakeAll() {
        for (Thread waiter : waiters) {
            LockSupport.unpark(waiter);
        }
    }

    /** Wakes the longest waiter. */
    void wakeOne() {
        if (!awaited) {
            return;
        }
        Thread waiter;
        synchronized (this) {
            if (waiters.isEmpty()) {
                return;
            }
            waiter = waiters.iterator().next();
            delist(waiter);
        }
        LockSupport.unpark(waiter);
    }
}
