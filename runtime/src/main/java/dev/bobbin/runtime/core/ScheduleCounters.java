package dev.bobbin.runtime.core;

import dev.bobbin.runtime.timer.Timer;

/**
 * How many of a pool's tasks are not yet due, and how many were cancelled before they were. The timer's lock guards the
 * counts. Tasks in the timer's write buffer are counted only as they leave it, so a reader flushes it first.
 */
public final class ScheduleCounters {
    private final Timer timer;
    private int pending;
    private long cancelled;

    public ScheduleCounters(Timer timer) {
        this.timer = timer;
    }

    public void add(int morePending, int moreCancelled) {
        pending += morePending;
        cancelled += moreCancelled;
    }

    /** Returns the count without those in the buffer. */
    public int pendingInWheel() {
        return pending;
    }

    public int pending() {
        synchronized (timer) {
            timer.flushBuffer();
            return pending;
        }
    }

    /** Each is a submission and an outcome. */
    long cancelled() {
        synchronized (timer) {
            timer.flushBuffer();
            return cancelled;
        }
    }
}
