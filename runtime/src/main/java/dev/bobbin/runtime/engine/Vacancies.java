package dev.bobbin.runtime.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * The callers blocked on a full pool. One enlists and then re-checks for a place; whoever frees a place then looks for
 * a waiter. One waiter is woken at a time, and it wakes the next as it leaves if there is still room.
 *
 * <p>Workers free places without a fence, which would cost every task for the sake of a few. So a place freed at the
 * very moment of enlisting can escape both sides, and a waiter also looks again by itself, soon at first.
 */
final class Vacancies {
    static final long FIRST_LOOK_NANOS = 1_000_000;
    static final long LONGEST_NAP_NANOS = 250_000_000;

    /** So much room, freed during one wake-up, means a flood of tiny tasks. */
    private static final int FLOOD_ROOM = 64;

    /** Longest waiting first, each with whether it is in its first, short wait. */
    private final Map<Thread, Boolean> waiters = new LinkedHashMap<>();

    private volatile boolean awaited;

    /** Returns false if the waiter was still on the list. */
    synchronized boolean enlist(Thread waiter) {
        awaited = true;
        boolean fresh = !waiters.containsKey(waiter);
        waiters.put(waiter, fresh);
        return fresh;
    }

    /** Takes a waiter off the list, and passes on a wake-up that was good for more than one. */
    void leave(Thread waiter, Places places) {
        synchronized (this) {
            waiters.remove(waiter);
            // In a flood, more producers would only take the processors from the workers. They will look soon enough.
            boolean flood = !waiters.isEmpty() && waiters.values().iterator().next() && !places.isFull(-FLOOD_ROOM);
            awaited = !waiters.isEmpty() && !flood;
        }
        if (!places.isFull(0)) {
            wakeOne();
        }
    }

    synchronized void wakeAll() {
        for (Thread waiter : waiters.keySet()) {
            LockSupport.unpark(waiter);
        }
    }

    /** Wakes the longest waiter, unless another is on its way. */
    void wakeOne() {
        if (!awaited) {
            return;
        }
        Thread waiter;
        synchronized (this) {
            if (!awaited || waiters.isEmpty()) {
                return;
            }
            awaited = false;
            waiter = waiters.keySet().iterator().next();
            waiters.remove(waiter);
        }
        LockSupport.unpark(waiter);
    }
}
