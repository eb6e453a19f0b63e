package dev.bobbin.runtime.timer;

import org.jspecify.annotations.Nullable;

/**
 * Where long timeouts wait for their deadlines while they arrive in a rush. Not thread-safe.
 *
 * <p>Most such timeouts are disarmed within microseconds, and reading the clock and linking into the wheel are most of
 * what they cost. So in a rush they are only listed, with their delays. Within a millisecond, those that are left get
 * their deadlines from one reading of the clock. That reading is later than their arrival, so none fires early; and it
 * is late by no more than a thousandth of the delay, scheduling aside.
 */
final class Intake {
    /** The shortest delay that may wait here. */
    static final long SHORTEST_DELAY_NANOS = 1_000_000_000;

    /** The longest that a timeout waits here. */
    static final long WINDOW_NANOS = SHORTEST_DELAY_NANOS / 1_000;

    /** So many arrivals within one window make a rush. */
    private static final int RUSH = 64;

    private static final int CAPACITY = 256;

    private @Nullable Timeout[] listed = new Timeout[0];
    private int size;
    private boolean open;
    private int arrivals;
    private long windowStart;

    boolean isOpen() {
        return open;
    }

    boolean isFull() {
        return size == listed.length;
    }

    /** Counts a timeout that went straight to the wheel. Returns whether it is one of a rush. */
    boolean countArrival(long now) {
        if (now - windowStart > WINDOW_NANOS) {
            windowStart = now;
            arrivals = 0;
        }
        return ++arrivals >= RUSH;
    }

    /** Returns a time in the recent past. */
    long windowStart() {
        return windowStart;
    }

    void open() {
        open = true;
    }

    /** Closes the intake, which must be empty, unless the rush has gone on since the last time. */
    void closeIfCalm(long now) {
        if (now - windowStart >= WINDOW_NANOS) {
            open = arrivals >= RUSH;
            arrivals = 0;
            windowStart = now;
        }
    }

    void add(Timeout timeout, long delayNanos) {
        arrivals++;
        timeout.deadline = delayNanos;
        timeout.bucket = Timeout.FIRST_LISTED - size;
        listed[size++] = timeout;
    }

    void remove(Timeout timeout) {
        listed[Timeout.FIRST_LISTED - timeout.bucket] = null;
        timeout.bucket = Timeout.UNARMED;
    }

    /** Gives the timeouts their deadlines and moves them to the wheel. */
    void flush(long now, Wheel wheel) {
        for (int i = 0; i < size; i++) {
            Timeout timeout = listed[i];
            if (timeout != null) {
                timeout.deadline = Timer.after(now, timeout.deadline);
                wheel.add(timeout);
            }
        }
        if (isFull() || size > 0) {
            // A new array, because storing a young object in an old one costs a fence.
            listed = new Timeout[CAPACITY];
            size = 0;
        }
    }
}
