package dev.bobbin.runtime.timer;

/**
 * Hundredths of a second, for the ages of waiting calls. While the housekeeper ticks, a reading is one load and may be a
 * tick behind; otherwise it is the timer's. Readings wrap round after 248 days, so only their differences mean anything.
 */
public final class CoarseClock {
    private static final long UNIT_NANOS = 10_000_000;
    private static final int NOT_TICKING = 0;

    private final Timer timer;
    private volatile int latest = NOT_TICKING;

    public CoarseClock(Timer timer) {
        this.timer = timer;
    }

    public int now() {
        int cached = latest;
        return cached != NOT_TICKING ? cached : exact();
    }

    /** Returns the time without a tick's lag. */
    public int exact() {
        return (int) (timer.now() / UNIT_NANOS);
    }

    public void tick() {
        latest = exact();
    }

    public void stopTicking() {
        latest = NOT_TICKING;
    }

    public static long nanosBetween(int earlier, int later) {
        return Math.max(0, later - earlier) * UNIT_NANOS;
    }
}
