package dev.bobbin.runtime.thread;

import java.util.concurrent.locks.LockSupport;

/** Short waits. They go by the clock, because a spin-wait hint takes anything from no time to 50 ns. */
public final class SpinWait {
    private static final long AFTER_COLLISION_NANOS = 2_000;
    private static final int SPINS_BEFORE_SLEEP = 200;
    private static final long SLEEP_NANOS = 20_000;

    private SpinWait() {}

    /**
     * Steps aside after losing a compare-and-set. Two threads that take turns on a cache line are several times slower
     * than one that keeps it, so the loser lets the winner have a run.
     */
    public static void afterCollision() {
        spinUntil(System.nanoTime() + AFTER_COLLISION_NANOS);
    }

    /** Spins, touching no shared memory, until {@link System#nanoTime} reaches {@code time}. Returns the time then. */
    public static long spinUntil(long time) {
        long now;
        do {
            now = System.nanoTime();
        } while (now - time < 0);
        return now;
    }

    /** One round of waiting for a thread that is a few instructions from done, unless it has been preempted. */
    public static void awaitPeer(int round) {
        if (round < SPINS_BEFORE_SLEEP) {
            Thread.onSpinWait();
        } else {
            LockSupport.parkNanos(SLEEP_NANOS);
        }
    }
}
