package dev.bobbin.runtime.task;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The timers behind a future that Bobbin did not make. A body or a stage's function that sets a timer and then returns
 * such a future is taken to be waiting for that timer, and for those that the timer's task sets in turn. That is a
 * back-off written by hand, and no reason for an alarm.
 */
public final class TimerTrail {
    private final AtomicInteger pending = new AtomicInteger();

    public void timerSet() {
        pending.incrementAndGet();
    }

    /** Called once for each timer, when its task has run or it has been cancelled. */
    public void timerEnded() {
        pending.decrementAndGet();
    }

    boolean hasPending() {
        return pending.get() > 0;
    }
}
