package dev.bobbin.runtime.thread;

import java.util.List;
import java.util.concurrent.TimeUnit;

/** Waits for threads to end. */
public final class Threads {
    private Threads() {}

    /** Waits for at most {@code nanos} in all, and never for the calling thread. An interrupt is kept for later. */
    public static void join(List<Thread> threads, long nanos) {
        boolean interrupted = false;
        long start = System.nanoTime();
        for (Thread thread : threads) {
            long left;
            while (thread != Thread.currentThread()
                    && thread.isAlive()
                    && (left = nanos - (System.nanoTime() - start)) > 0) {
                try {
                    TimeUnit.NANOSECONDS.timedJoin(thread, left);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
