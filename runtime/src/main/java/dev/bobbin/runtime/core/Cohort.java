package dev.bobbin.runtime.core;

import java.util.concurrent.TimeUnit;

/** The tasks that came in one way while a Bobbin drains, with all that they submit. */
public final class Cohort {
    private long unfinished;

    Cohort() {}

    public synchronized void enter() {
        unfinished++;
    }

    public synchronized void leave() {
        if (--unfinished == 0) {
            notifyAll();
        }
    }

    public synchronized boolean isFinished() {
        return unfinished == 0;
    }

    /** Waits for at most {@code nanos}. An interrupt ends the wait, and stays set. */
    synchronized void await(long nanos) {
        long start = System.nanoTime();
        try {
            for (long left = nanos; unfinished > 0 && left > 0; left = nanos - (System.nanoTime() - start)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
