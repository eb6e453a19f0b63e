package dev.bobbin.runtime.engine;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * The callers blocked on a full pool. One enlists and then re-checks for a place; whoever frees a place then re-checks
 * for a waiter. Waking strikes the waiter off, so one that is slow to get up costs the workers nothing more.
 */
final class Vacancies {
    private final Set<Thread> waiters = new LinkedHashSet<>();
    private volatile boolean awaited;

    synchronized void enlist(Thread waiter) {
        waiters.add(waiter);
        awaited = true;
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
